#include "free_surface/lattice_back_end.h"

#include "free_surface_shaders.h"

#include <numeric>

namespace thalweg {
namespace {

class GpuLattice : public LatticeBackEnd, LatticeTerms {
public:
    GpuLattice(LatticeArrays& arrays, bool allowsSoftware)
        : arrays_(arrays), compute_(allowsSoftware) {
        const Compute::Turn turn(compute_);
        const std::size_t count = arrays.cells.size();
        // A uniform block is a whole number of vectors long.
        compute_.allocate(RatesBinding, (sizeof(Rates) + 15) / 16 * 16);
        compute_.allocate(OldBinding, std::span(arrays.populations).size_bytes());
        sendPopulations();
        compute_.allocate(NewBinding, std::span(arrays.populations).size_bytes());
        compute_.upload(FieldsBinding, std::span(arrays.fields));
        compute_.allocate(WakingsBinding, count / chunkCells * sizeof(int));
        compute_.allocate(PullsBinding, (arrays.rates.plane / 2 + chunkCells) * sizeof(float));
        compute_.allocate(DrainedBinding, count / arrays.rates.row * sizeof(float));
        compute_.allocate(BlocksBinding, count / 8 * sizeof(VolumeFraction));
        flow_ = compile("FLOW");
        changeKinds_ = compile("KINDS", sleepyGroupCells);
        blocks_ = compile("BLOCKS");
    }

    std::string name() const override { return compute_.name(); }

    double advance(int steps) override {
        const Compute::Turn turn(compute_);
        std::vector<float> drained(arrays_.cells.size() / arrays_.rates.row);
        compute_.write(DrainedBinding, std::as_bytes(std::span(drained)));
        compute_.write(RatesBinding, std::as_bytes(std::span(&arrays_.rates, 1)));
        const std::array groups{groupsFor(arrays_.rates.layer),
                                arrays_.cells.counts[2] - 2 * LatticeArrays::rim};
        for (int step = 1; step <= steps; ++step) {
            const int stamp = 2 * ++stepsDone_ + (step == steps ? 1 : 0);
            compute_.start(flow_, groups, stamp);
            compute_.start(changeKinds_,
                           {groupsFor(arrays_.rates.layer, sleepyGroupCells), groups[1]}, stamp);
            compute_.swap(OldBinding, NewBinding);
        }
        compute_.read(DrainedBinding, std::as_writable_bytes(std::span(drained)));
        return std::accumulate(drained.begin(), drained.end(), 0.0);
    }

    void setPulls(std::vector<float> pulls) override {
        const Compute::Turn turn(compute_);
        compute_.write(PullsBinding, std::as_bytes(std::span(pulls)));
    }

    VolumeFractions blockSums() override {
        const Compute::Turn turn(compute_);
        VolumeFractions sums(arrays_.cells.size() / 8);
        compute_.write(RatesBinding, std::as_bytes(std::span(&arrays_.rates, 1)));
        compute_.start(blocks_, {groupsFor(arrays_.rates.layer / 4), arrays_.cells.counts[2] / 2});
        compute_.read(BlocksBinding, std::as_writable_bytes(std::span(sums)));
        return sums;
    }

    void fetch(bool withPopulations) override {
        const Compute::Turn turn(compute_);
        compute_.read(FieldsBinding, std::as_writable_bytes(std::span(arrays_.fields)));
        if (withPopulations) {
            std::vector<float> runs(arrays_.populations.size());
            compute_.read(OldBinding, std::as_writable_bytes(std::span(runs)));
            forEachRun(
                [&](float* own, std::size_t place) { std::copy_n(&runs[place], runCells, own); });
        }
    }

    void send() override {
        const Compute::Turn turn(compute_);
        compute_.write(FieldsBinding, std::as_bytes(std::span(arrays_.fields)));
        sendPopulations();
    }

private:
    // These match the bindings in lattice_arrays.glsl.
    enum Binding {
        RatesBinding,
        OldBinding,
        NewBinding,
        FieldsBinding,
        WakingsBinding,
        PullsBinding,
        DrainedBinding,
        BlocksBinding
    };

    static constexpr int runCells = 256;
    static constexpr int groupCells = 128;
    /// Most groups of the second pass have nothing to do, so it starts fewer.
    static constexpr int sleepyGroupCells = 512;

    static int groupsFor(int cells, int cellsInGroup = groupCells) {
        return (cells + cellsInGroup - 1) / cellsInGroup;
    }

    /// Pairs each run of one direction's populations with its place on the card.
    template <typename Visit>
    void forEachRun(Visit visit) {
        for (int first = 0; first < arrays_.cells.size(); first += runCells) {
            for (int direction = 0; direction < directionCount; ++direction) {
                visit(&arrays_.populations[arrays_.offsetOf(direction) + first],
                      std::size_t{1} * first * directionCount + std::size_t{runCells} * direction);
            }
        }
    }

    void sendPopulations() {
        std::vector<float> runs(arrays_.populations.size());
        forEachRun(
            [&](const float* own, std::size_t place) { std::copy_n(own, runCells, &runs[place]); });
        compute_.write(OldBinding, std::as_bytes(std::span(runs)));
    }

    unsigned compile(const char* pass, int cellsInGroup = groupCells) {
        return compute_.compile(fmt::format(
            "#define {}\n#define CONSTANT const\n#define GROUP_CELLS {}\n#define RUN_CELLS {}\n{}",
            pass, cellsInGroup, runCells, shaderText));
    }

    LatticeArrays& arrays_;
    Compute compute_;
    unsigned flow_ = 0;
    unsigned changeKinds_ = 0;
    unsigned blocks_ = 0;
    int stepsDone_ = 0;
};

} // namespace

std::unique_ptr<LatticeBackEnd> latticeOnGpu(LatticeArrays& arrays, bool allowsSoftware) {
    return std::make_unique<GpuLattice>(arrays, allowsSoftware);
}

} // namespace thalweg
