#include "free_surface/lattice_back_end.h"

#include <atomic>

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "free_surface/lattice_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "base/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace thalweg::HWY_NAMESPACE {
namespace lanes {

struct LatticeModel : LatticeSweep {
    explicit LatticeModel(const LatticeSweep& sweep) : LatticeSweep(sweep) {}

    std::ptrdiff_t placeOf(int array, int cell) const {
        return static_cast<std::ptrdiff_t>(array) * rates.plane + cell;
    }

    /// A step reads more arrays at once than the hardware prefetcher can follow.
    void fetchAhead(int cell) const {
        _Pragma("GCC unroll 19") for (int direction = 0; direction < directionCount; ++direction) {
            const int from = cell - stepsY[direction] * rates.row - stepsZ[direction] * rates.layer;
            hwy::Prefetch(oldPopulations + placeOf(direction, from) + rates.row);
        }
    }

    /// Where a row has an edge cell, the next row is likely to have one too.
    void fetchEdgeAhead(int cell) const {
        const int next = cell + rates.row;
        _Pragma("GCC unroll 19") for (int direction = 0; direction < directionCount; ++direction) {
            hwy::Prefetch(oldPopulations + placeOf(direction, next));
        }
        for (int field = 0; field < fieldCount; ++field) {
            hwy::Prefetch(fields + placeOf(field, next));
        }
    }

    Real populationAt(int direction, int cell) const {
        return Real::from(oldPopulations + placeOf(direction, cell));
    }
    Real writtenAt(int direction, int cell) const {
        return Real::from(newPopulations + placeOf(direction, cell));
    }
    void setPopulation(int direction, int cell, Real value) {
        if (Real::count < chunkCells && staged != nullptr) {
            value.storeAt(staged + direction * chunkCells + cell % chunkCells);
            isStaged = true;
        } else {
            // A streaming store bypasses the cache, which would first read what is to be replaced.
            simd::Stream(value.all, Tag(), newPopulations + placeOf(direction, cell));
        }
    }

    /// Streaming is slow unless it fills one line of the cache at a time, which narrow vectors do
    /// not.
    void flowInChunk(int first) {
        for (int cell = first; cell < first + chunkCells; cell += Real::count) {
            flow(cell, isLastOfTick);
        }
        if (!std::exchange(isStaged, false)) {
            return;
        }
        _Pragma("GCC unroll 19") for (int direction = 0; direction < directionCount; ++direction) {
            for (int lane = 0; lane < chunkCells; lane += Real::count) {
                simd::Stream(Real::from(staged + direction * chunkCells + lane).all, Tag(),
                             newPopulations + placeOf(direction, first + lane));
            }
        }
    }
    Real fieldAt(int field, int cell) const { return Real::from(fields + placeOf(field, cell)); }
    void setField(int field, int cell, Real value) const {
        value.storeAt(fields + placeOf(field, cell));
    }

    void setFieldWhere(Mask isSet, int field, int cell, Real value) const {
        simd::BlendedStore(value.all, isSet.all, Tag(), fields + placeOf(field, cell));
    }

    Real pullAt(int part, int cell) const {
        const simd::RebindToSigned<Tag> whole;
        const auto halves = simd::IndicesFromVec(Tag(), simd::ShiftRight<1>(simd::Iota(whole, 0)));
        const int block = part * (rates.plane / 8) + firstBlock + (cell - firstCell) / 2;
        return simd::TableLookupLanes(Real::from(pulls + block).all, halves);
    }

    void drain(int /*cell*/, Real volume) { drained += sumOf(volume); }

    void wakeChunk(int cell) const {
        std::atomic_ref(wakings[cell / chunkCells]).store(stamp, std::memory_order_relaxed);
    }

    void wake(int cell, bool withNeighbours) const {
        wakeChunk(cell);
        for (int row = 0; row < 9 && withNeighbours; ++row) {
            const int beside = cell + (row % 3 - 1) * rates.row + (row / 3 - 1) * rates.layer;
            wakeChunk(beside - 1);
            wakeChunk(beside);
            wakeChunk(beside + Real::count);
        }
    }

    // These describe the row that is being worked on.
    int firstCell = 0;
    int firstBlock = 0;
    float drained = 0;
    float* staged = nullptr; ///< A chunk's populations. Those of its dry cells are never used.
    bool isStaged = false;

#define CONSTANT static constexpr
#define UNROLLED _Pragma("GCC unroll 19")
#include "free_surface/lattice_model.glsl"
#undef CONSTANT
#undef UNROLLED
};

[[gnu::flatten]] float flowInLayer(const LatticeSweep& sweep, int layer) {
    LatticeModel model(sweep);
    alignas(64)
        std::array<float, std::size_t{LatticeSweep::directionCount} * LatticeSweep::chunkCells>
            staged{};
    model.staged = staged.data();
    const LatticeSweep::Rates& rates = sweep.rates;
    for (int row = LatticeArrays::rim; row < rates.layer / rates.row - 1; ++row) {
        model.firstCell = layer * rates.layer + row * rates.row;
        model.firstBlock = layer / 2 * (rates.layer / 4) + row / 2 * (rates.row / 2);
        for (int column = 0; column < rates.row; column += LatticeSweep::chunkCells) {
            model.flowInChunk(model.firstCell + column);
        }
    }
    hwy::FlushStream();
    return model.drained;
}

[[gnu::flatten]] void changeKindsInLayer(const LatticeSweep& sweep, int layer) {
    LatticeModel model(sweep);
    const int first = layer * sweep.rates.layer;
    for (int cell = first; cell < first + sweep.rates.layer; cell += Real::count) {
        if (sweep.wakings[cell / LatticeSweep::chunkCells] == sweep.stamp) {
            model.changeKinds(cell);
        }
    }
    hwy::FlushStream();
}

} // namespace lanes

LatticeKernels latticeKernelsOfTarget() {
    return {lanes::flowInLayer, lanes::changeKindsInLayer};
}

} // namespace thalweg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thalweg {

HWY_EXPORT(latticeKernelsOfTarget);

LatticeKernels vectorLatticeKernels() {
    return HWY_DYNAMIC_DISPATCH(latticeKernelsOfTarget)();
}

} // namespace thalweg
#endif
