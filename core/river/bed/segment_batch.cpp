#include "bed/segment_batch.h"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bed/segment_batch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace thalweg::HWY_NAMESPACE {

namespace simd = hwy::HWY_NAMESPACE;
using Tag = simd::CappedTag<float, 16>;
using Lanes = simd::Vec<Tag>;
enum Column { StartX, StartY, VectorX, VectorY, InverseSquare, Number, ApartX, ApartY };

/// Turns (x, y) from a point's offset from a segment's start into its offset from the segment.
HWY_INLINE void apartFrom(Lanes& x, Lanes& y, Lanes vectorX, Lanes vectorY, Lanes inverseSquare) {
    const Tag tag;
    const Lanes projection = simd::Add(simd::Mul(x, vectorX), simd::Mul(y, vectorY));
    const Lanes fraction = simd::Min(
        simd::Max(simd::Mul(projection, inverseSquare), simd::Zero(tag)), simd::Set(tag, 1));
    x = simd::Sub(x, simd::Mul(fraction, vectorX));
    y = simd::Sub(y, simd::Mul(fraction, vectorY));
}

HWY_INLINE Lanes squaredLength(Lanes x, Lanes y) {
    return simd::Add(simd::Mul(x, x), simd::Mul(y, y));
}

/// Moves the lanes that a mask keeps to the front of any vector. Highway's `Compress` does that,
/// but before AVX-512 it copies its whole table at each call.
class Packer {
public:
    HWY_INLINE explicit Packer(simd::Mask<Tag> keep) : keep_(keep) {}

    HWY_INLINE Lanes operator()(Lanes values) const {
        if constexpr (simd::MaxLanes(Tag()) > tableLanes) {
            return simd::Compress(values, keep_);
        } else {
            std::array<std::uint8_t, 8> bits{};
            simd::StoreMaskBits(Tag(), keep_, bits.data());
            return simd::TableLookupLanes(values,
                                          simd::SetTableIndices(Tag(), table[bits[0]].data()));
        }
    }

private:
    static constexpr int tableLanes = 8;
    static constexpr auto table = [] {
        std::array<std::array<std::int32_t, tableLanes>, 1 << tableLanes> lanes{};
        for (std::size_t bits = 0; bits < lanes.size(); ++bits) {
            for (int lane = 0, count = 0; lane < tableLanes; ++lane) {
                if ((bits >> lane) % 2 == 1) {
                    lanes[bits][count++] = lane;
                }
            }
        }
        return lanes;
    }();

    simd::Mask<Tag> keep_;
};

/// Stores the vector from each segment to a point in `scratch`, and returns the shortest.
HWY_INLINE Point measureLanes(const SegmentBatch::Columns& all, std::size_t count, Point point,
                              SegmentBatch::Columns& scratch) {
    const Tag tag;
    Lanes least = simd::Set(tag, std::numeric_limits<float>::infinity());
    Lanes leastX = simd::Zero(tag);
    Lanes leastY = simd::Zero(tag);
    for (std::size_t first = 0; first < count; first += simd::Lanes(tag)) {
        Lanes x = simd::Sub(simd::Set(tag, static_cast<float>(point.x)),
                            simd::LoadU(tag, &all[StartX][first]));
        Lanes y = simd::Sub(simd::Set(tag, static_cast<float>(point.y)),
                            simd::LoadU(tag, &all[StartY][first]));
        apartFrom(x, y, simd::LoadU(tag, &all[VectorX][first]),
                  simd::LoadU(tag, &all[VectorY][first]),
                  simd::LoadU(tag, &all[InverseSquare][first]));
        simd::StoreU(x, tag, &scratch[ApartX][first]);
        simd::StoreU(y, tag, &scratch[ApartY][first]);
        const Lanes squared = squaredLength(x, y);
        const auto isNearer = simd::And(simd::FirstN(tag, count - first), simd::Lt(squared, least));
        least = simd::IfThenElse(isNearer, squared, least);
        leastX = simd::IfThenElse(isNearer, x, leastX);
        leastY = simd::IfThenElse(isNearer, y, leastY);
    }
    const Packer pack(simd::Eq(least, simd::MinOfLanes(tag, least)));
    return {simd::GetLane(pack(leastX)), simd::GetLane(pack(leastY))};
}

// A move of r from the centre changes the distance to a segment by at least r·u, where u is the
// direction from that segment, and the distance D to the nearest by at most r·u₀ + r²/2D. So only
// segments within r|u − u₀| + r²/2D of the nearest can overtake it.
std::size_t narrowLanes(const SegmentBatch::Columns& all, std::size_t count, Point centre,
                        double radius, double range, SegmentBatch::Columns& kept) {
    const Tag tag;
    const auto broadcast = [&](double value) HWY_ATTR {
        return simd::Set(tag, static_cast<float>(value));
    };
    const Point shortest = measureLanes(all, count, centre, kept);
    const double nearest = norm(shortest);
    const double slack = 1e-4 * (nearest + radius + norm(centre));
    const Lanes farthest = broadcast(std::min(nearest + radius, range) + radius + slack);
    const Lanes allowance =
        broadcast(nearest + std::min(radius * radius / (2 * nearest + slack), 2 * radius) + slack);
    const Lanes nearestX = broadcast(unit(shortest).x);
    const Lanes nearestY = broadcast(unit(shortest).y);
    std::array<const float*, SegmentBatch::columnCount> from;
    std::array<float*, SegmentBatch::columnCount> to;
    for (int column = 0; column < SegmentBatch::columnCount; ++column) {
        from[column] = all[column].data();
        to[column] = kept[column].data();
    }
    std::size_t keptCount = 0;
    for (std::size_t first = 0; first < count; first += simd::Lanes(tag)) {
        const Lanes x = simd::LoadU(tag, to[ApartX] + first);
        const Lanes y = simd::LoadU(tag, to[ApartY] + first);
        const Lanes apart = simd::Sqrt(squaredLength(x, y));
        // Both sides are multiplied by the distance, which saves dividing by it.
        const Lanes turn = simd::Sqrt(squaredLength(simd::Sub(x, simd::Mul(nearestX, apart)),
                                                    simd::Sub(y, simd::Mul(nearestY, apart))));
        const auto canOvertake = simd::Le(simd::Mul(simd::Sub(apart, allowance), apart),
                                          simd::Mul(broadcast(radius), turn));
        const auto keep = simd::And(simd::And(canOvertake, simd::Le(apart, farthest)),
                                    simd::FirstN(tag, count - first));
        if (simd::AllFalse(tag, keep)) {
            continue;
        }
        const Packer pack(keep);
        for (int column = StartX; column <= Number; ++column) {
            // CompressStore is many times slower than this on some processors.
            simd::StoreU(pack(simd::LoadU(tag, from[column] + first)), tag, to[column] + keptCount);
        }
        keptCount += simd::CountTrue(tag, keep);
    }
    return keptCount;
}

HWY_INLINE Lanes squaredDistance(const SegmentBatch::Columns& all, std::size_t index, Lanes x,
                                 Lanes y) {
    const Tag tag;
    x = simd::Sub(x, simd::Set(tag, all[StartX][index]));
    y = simd::Sub(y, simd::Set(tag, all[StartY][index]));
    apartFrom(x, y, simd::Set(tag, all[VectorX][index]), simd::Set(tag, all[VectorY][index]),
              simd::Set(tag, all[InverseSquare][index]));
    return squaredLength(x, y);
}

void signedLanes(const SegmentBatch::Columns& all, std::size_t count, const float* xs,
                 const float* ys, const float* depths, float scale, float range, float* distances) {
    const Tag tag;
    const auto store = [&](Lanes squared, std::size_t first) HWY_ATTR {
        const Lanes apart = simd::Sqrt(squared);
        const Lanes onLand =
            simd::IfThenElse(simd::Le(apart, simd::Set(tag, range)), simd::Neg(apart),
                             simd::Set(tag, std::numeric_limits<float>::quiet_NaN()));
        const auto isWet = simd::Gt(simd::LoadU(tag, depths + first), simd::Zero(tag));
        simd::StoreU(simd::Mul(simd::IfThenElse(isWet, apart, onLand), simd::Set(tag, scale)), tag,
                     distances + first);
    };
    // Two vectors at a time share each segment's loads.
    for (std::size_t first = 0; first < SegmentBatch::pointsPerCall;
         first += 2 * simd::Lanes(tag)) {
        const std::size_t second = first + simd::Lanes(tag);
        Lanes leastFirst = simd::Set(tag, std::numeric_limits<float>::infinity());
        Lanes leastSecond = leastFirst;
        for (std::size_t index = 0; index < count; ++index) {
            leastFirst =
                simd::Min(leastFirst, squaredDistance(all, index, simd::LoadU(tag, xs + first),
                                                      simd::LoadU(tag, ys + first)));
            leastSecond =
                simd::Min(leastSecond, squaredDistance(all, index, simd::LoadU(tag, xs + second),
                                                       simd::LoadU(tag, ys + second)));
        }
        store(leastFirst, first);
        store(leastSecond, second);
    }
}

void nearestLanes(const SegmentBatch::Columns& all, std::size_t count, const float* xs,
                  const float* ys, float* distances, float* numbers) {
    const Tag tag;
    for (std::size_t first = 0; first < SegmentBatch::pointsPerCall; first += simd::Lanes(tag)) {
        const Lanes x = simd::LoadU(tag, xs + first);
        const Lanes y = simd::LoadU(tag, ys + first);
        Lanes least = simd::Set(tag, std::numeric_limits<float>::infinity());
        Lanes number = simd::Set(tag, -1);
        for (std::size_t index = 0; index < count; ++index) {
            const Lanes squared = squaredDistance(all, index, x, y);
            number = simd::IfThenElse(simd::Lt(squared, least), simd::Set(tag, all[Number][index]),
                                      number);
            least = simd::Min(least, squared);
        }
        simd::StoreU(simd::Sqrt(least), tag, distances + first);
        simd::StoreU(number, tag, numbers + first);
    }
}

} // namespace thalweg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thalweg {

HWY_EXPORT(narrowLanes);
HWY_EXPORT(nearestLanes);
HWY_EXPORT(signedLanes);

void SegmentBatch::reserve(std::size_t count) {
    constexpr std::size_t widestVector = 16;
    if (columns_.front().size() < count + widestVector) {
        for (std::vector<float>& column : columns_) {
            column.resize(2 * count + widestVector);
        }
    }
}

void SegmentBatch::add(const Segment& relative) {
    reserve(count_ + 1);
    const Point vector = relative.vector();
    const double inverseSquare = 1 / std::max(dot(vector, vector), 1e-30);
    const std::array values{relative.start.x, relative.start.y, vector.x,
                            vector.y,         inverseSquare,    static_cast<double>(count_)};
    for (std::size_t column = 0; column < values.size(); ++column) {
        columns_[column][count_] = static_cast<float>(values[column]);
    }
    ++count_;
}

void SegmentBatch::narrowFrom(const SegmentBatch& all, Point centre, double radius, double range) {
    reserve(all.count_);
    count_ = HWY_DYNAMIC_DISPATCH(narrowLanes)(all.columns_, all.count_, centre, radius, range,
                                               columns_);
}

void SegmentBatch::findNearest(const Values& xs, const Values& ys, Values& distances,
                               Values& numbers) const {
    HWY_DYNAMIC_DISPATCH(nearestLanes)
    (columns_, count_, xs.data(), ys.data(), distances.data(), numbers.data());
}

void SegmentBatch::findSigned(const Values& xs, const Values& ys, const Values& depths, float scale,
                              float range, Values& distances) const {
    HWY_DYNAMIC_DISPATCH(signedLanes)
    (columns_, count_, xs.data(), ys.data(), depths.data(), scale, range, distances.data());
}

} // namespace thalweg
#endif
