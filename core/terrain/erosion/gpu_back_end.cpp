#include "erosion/back_end.h"

#include "erosion_shaders.h"

namespace thalweg {
namespace {

// These match the bindings in arrays.glsl and passes.glsl.
enum Binding {
    SettingsBinding,
    CellsBinding,
    NextCellsBinding,
    PipesBinding,
    GroundBinding,
    VelocitiesBinding,
    NextVelocitiesBinding,
    NextSettingsBinding
};
constexpr std::array groupSize{64, 4};
constexpr int dropsInGroup = 256;

using PackedCell = std::array<float, 4>;

class GpuErosion : public ErosionBackEnd {
public:
    GpuErosion(ErosionArrays& arrays, bool allowsSoftware) : compute_(allowsSoftware) {
        const Compute::Turn turn(compute_);
        const std::size_t count = arrays.base.size();
        compute_.allocate(PipesBinding, count * sizeof(PackedCell));
        compute_.allocate(VelocitiesBinding, count * 2 * sizeof(float));
        compute_.allocate(NextVelocitiesBinding, count * 2 * sizeof(float));
        std::vector<PackedCell> cells(count);
        std::vector<std::array<float, 2>> ground(count);
        for (std::size_t cell = 0; cell < count; ++cell) {
            cells[cell] = {arrays.base[cell], arrays.change[cell], arrays.depth[cell],
                           arrays.load[cell]};
            ground[cell] = {arrays.softness[cell], arrays.supply[cell]};
        }
        compute_.upload(SettingsBinding, std::span(&arrays.rates.front(), 1));
        compute_.upload(NextSettingsBinding, std::span(&arrays.rates.back(), 1));
        compute_.upload(CellsBinding, std::span(cells));
        compute_.upload(NextCellsBinding, std::span(cells));
        compute_.upload(GroundBinding, std::span(ground));
        raindrops_ = compile("RAINDROPS", "");
        pipes_ = compile("PIPES", "readonly");
        cells_ = compile("CELLS", "readonly");
        arrays_ = std::move(arrays);
    }

    std::string name() const override { return compute_.name(); }

    void advance(int firstStep, int count) override {
        const Compute::Turn turn(compute_);
        const ErosionRates& rates = arrays_.rates[0];
        const std::array groups{rates.columns / groupSize[0] + 1, rates.rows / groupSize[1] + 1};
        for (int step = firstStep; step < firstStep + count; ++step) {
            if (rates.dropSpacing > 0) {
                const int drops = rates.columns * rates.rows / rates.dropSpacing;
                compute_.start(raindrops_, {drops / dropsInGroup + 1, 1}, step);
            }
            compute_.start(pipes_, groups);
            compute_.start(cells_, groups);
            compute_.swap(CellsBinding, NextCellsBinding);
            compute_.swap(VelocitiesBinding, NextVelocitiesBinding);
            compute_.swap(SettingsBinding, NextSettingsBinding);
        }
        compute_.finish();
    }

    const ErosionArrays& arrays() override {
        const Compute::Turn turn(compute_);
        std::vector<PackedCell> cells(arrays_.base.size());
        compute_.read(CellsBinding, std::as_writable_bytes(std::span(cells)));
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            const auto& [base, change, depth, load] = cells[cell];
            arrays_.change[cell] = change;
            arrays_.depth[cell] = depth;
            arrays_.load[cell] = load;
        }
        return arrays_;
    }

private:
    unsigned compile(const char* pass, const char* cellsAccess) {
        return compute_.compile(
            fmt::format("#define {}\n#define CELLS_ACCESS {}\n{}", pass, cellsAccess, shaderText));
    }

    Compute compute_;
    ErosionArrays arrays_;
    unsigned raindrops_ = 0;
    unsigned pipes_ = 0;
    unsigned cells_ = 0;
};

} // namespace

std::unique_ptr<ErosionBackEnd> erodeOnGpu(ErosionArrays& arrays, bool allowsSoftware) {
    return std::make_unique<GpuErosion>(arrays, allowsSoftware);
}

} // namespace thalweg
