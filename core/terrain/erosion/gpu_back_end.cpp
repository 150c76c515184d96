#include "erosion/back_end.h"

#include "erosion_shaders.h"

namespace thalweg {
namespace {

// These match the bindings in arrays.glsl and passes.glsl.
enum Binding {
    SettingsBinding,
    CellsBinding,
    NextCellsBinding,
    GroundBinding,
    VelocitiesBinding,
    NextVelocitiesBinding,
    NextSettingsBinding
};
constexpr std::array groupSize{32, 8};
constexpr int dropsInGroup = 256;

using PackedCell = std::array<float, 4>;

class GpuErosion : public ErosionBackEnd {
public:
    GpuErosion(ErosionArrays& arrays, bool allowsSoftware) : compute_(allowsSoftware) {
        const Compute::Turn turn(compute_);
        const std::size_t count = arrays.base.size();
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
        step_ = compile("STEP", "readonly");
        arrays_ = std::move(arrays);
    }

    std::string name() const override { return compute_.name(); }

    void advance(int firstStep, int count) override {
        const Compute::Turn turn(compute_);
        const ErosionRates& rates = arrays_.rates[0];
        const std::array groups{rates.columns / (groupSize[0] - 2) + 1,
                                rates.rows / (groupSize[1] - 2) + 1};
        const bool rains = rates.dropSpacing > 0 && count > 0;
        if (rains) {
            const int drops = rates.columns * rates.rows / rates.dropSpacing;
            compute_.start(raindrops_, {drops / dropsInGroup + 1, 1}, firstStep);
        }
        for (int next = firstStep + 1; next <= firstStep + count; ++next) {
            compute_.start(step_, groups, rains && next < firstStep + count ? next : 0);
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
        return compute_.compile(fmt::format("#define {}\n#define CELLS_ACCESS {}\n#define "
                                            "GROUP_COLUMNS {}\n#define GROUP_ROWS {}\n{}",
                                            pass, cellsAccess, groupSize[0], groupSize[1],
                                            shaderText));
    }

    Compute compute_;
    ErosionArrays arrays_;
    unsigned raindrops_ = 0;
    unsigned step_ = 0;
};

} // namespace

std::unique_ptr<ErosionBackEnd> erodeOnGpu(ErosionArrays& arrays, bool allowsSoftware) {
    return std::make_unique<GpuErosion>(arrays, allowsSoftware);
}

} // namespace thalweg
