#include "free_surface/neighbours.h"

#include <numbers>

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "free_surface/neighbours.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "base/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace thalweg::HWY_NAMESPACE {
namespace lanes {

constexpr int listRoom = NeighbourBatch::mostEach + 2 * SortedPlaces::spare;

/// For each mask of up to eight lanes, the indices of the lanes that are set.
constexpr auto setLanes = [] {
    std::array<std::array<int, 8>, 256> table{};
    for (unsigned mask = 0; mask < table.size(); ++mask) {
        for (int lane = 0, count = 0; lane < 8; ++lane) {
            table[mask][count] = lane;
            count += static_cast<int>(mask >> lane & 1U);
        }
    }
    return table;
}();

/// Returns the set lanes' indices first. Without AVX-512, `Compress` builds a table at each call.
HWY_INLINE auto lanesWhere(simd::Mask<Tag> isSet) {
    const simd::RebindToSigned<Tag> whole;
    if constexpr (Real::count > 8) {
        return simd::Compress(simd::Iota(whole, 0), simd::RebindMask(whole, isSet));
    } else {
        std::array<std::uint8_t, 8> bits{};
        simd::StoreMaskBits(Tag(), isSet, bits.data());
        return simd::LoadU(whole, setLanes[bits[0]].data());
    }
}

/// Writes the neighbours' numbers and squared distances, and returns how many there are.
HWY_INLINE int listNeighbours(const SortedPlaces& places, int particle, int* others,
                              float* squares) {
    const simd::RebindToSigned<Tag> whole;
    const Vector3 own = places.at(particle);
    const std::array axes{places.along[0].data(), places.along[1].data(), places.along[2].data()};
    const auto lane = simd::Iota(whole, 0);
    int count = 0;
    places.forEachRunNear(own, [&](int first, int end) HWY_ATTR {
        for (int other = first; other < end && count <= NeighbourBatch::mostEach;
             other += Real::count) {
            const Real x = Real::from(axes[0] + other) - own.x;
            const Real y = Real::from(axes[1] + other) - own.y;
            const Real z = Real::from(axes[2] + other) - own.z;
            const Real square = x * x + y * y + z * z;
            const auto isInRun =
                simd::RebindMask(Tag(), simd::Lt(lane, simd::Set(whole, end - other)));
            const auto isNear = simd::And(isInRun, (square < 4.0F).all);
            const auto near = lanesWhere(isNear);
            simd::StoreU(simd::Add(near, simd::Set(whole, other)), whole, others + count);
            simd::StoreU(simd::TableLookupLanes(square.all, simd::IndicesFromVec(Tag(), near)),
                         Tag(), squares + count);
            count += static_cast<int>(simd::CountTrue(Tag(), isNear));
        }
    });
    return std::min(count, NeighbourBatch::mostEach);
}

/// Turns squared distances into weights, by the cubic spline.
HWY_INLINE void weigh(NeighbourBatch& batch, int number) {
    constexpr float scale = std::numbers::inv_pi_v<float>;
    const int end = batch.starts[number + 1];
    Real density = 0.0F;
    Real squaredGradients = 0.0F;
    for (int link = batch.starts[number]; link < end; link += Real::count) {
        const Real square = Real::from(&batch.weights[link]);
        const Real apart = sqrt(square);
        const Real outer = max(2.0F - apart, 0.0F);
        const Real inner = max(1.0F - apart, 0.0F);
        const Real slope = 0.75F * scale * outer * outer - 3 * scale * inner * inner;
        density = density + 0.25F * outer * outer * outer - inner * inner * inner;
        squaredGradients = squaredGradients + slope * slope;
        (slope / max(apart, 1e-3F)).storeAt(&batch.weights[link]);
    }
    batch.densities[number] = scale * sumOf(density);
    batch.squaredGradients[number] = sumOf(squaredGradients);
}

void findNeighbours(const SortedPlaces& places, NeighbourBatch& batch) {
    constexpr int linksAtOnce = 4;
    for (int number = 0; number < batch.count; ++number) {
        const int start = batch.starts[number];
        if (std::ssize(batch.others) < start + listRoom) {
            batch.others.resize(start + 8 * listRoom);
            batch.weights.resize(start + 8 * listRoom);
        }
        const int end = start + listNeighbours(places, batch.first + number, &batch.others[start],
                                               &batch.weights[start]);
        // The padding is beyond the kernel's radius, and so has no weight.
        std::fill_n(&batch.others[end], linksAtOnce, batch.first);
        std::fill_n(&batch.weights[end], SortedPlaces::spare, 4.0F);
        batch.starts[number + 1] = (end + linksAtOnce - 1) / linksAtOnce * linksAtOnce;
        weigh(batch, number);
    }
}

void sumOverNeighbours(const NeighbourBatch& batch, const Four* values, Four* sums) {
    const int* others = batch.others.data();
    const float* weights = batch.weights.data();
    for (int number = 0; number < batch.count; ++number) {
        Four sum = Four::Zero();
        for (int link = batch.starts[number]; link < batch.starts[number + 1]; link += 4) {
            sum += (values[others[link]] * weights[link] +
                    values[others[link + 1]] * weights[link + 1]) +
                   (values[others[link + 2]] * weights[link + 2] +
                    values[others[link + 3]] * weights[link + 3]);
        }
        sums[number] = sum;
    }
}

} // namespace lanes

PairKernels pairKernelsOfTarget() {
    return {lanes::findNeighbours, lanes::sumOverNeighbours};
}

} // namespace thalweg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thalweg {

HWY_EXPORT(pairKernelsOfTarget);

PairKernels vectorPairKernels() {
    return HWY_DYNAMIC_DISPATCH(pairKernelsOfTarget)();
}

} // namespace thalweg
#endif
