
#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <map>
#include <ostream>

namespace {

struct Comparison {
    const char* label;
    const char* slower;
    const char* faster;
    const char* target;
};

const std::vector<Comparison> comparisons{
    {"Distance field against a CGAL AABB tree", "distanceByCgalTree", "distanceField/threads:1",
     "40 or more"},
    {"Distance field against GDAL's proximity", "distanceByGdalProximity",
     "distanceField/threads:1", "3 or more"},
    {"The same with AVX2, against CGAL", "distanceByCgalTree", "distanceFieldAvx2/threads:1",
     "40 or more"},
    {"The same with AVX2, against GDAL", "distanceByGdalProximity", "distanceFieldAvx2/threads:1",
     "3 or more"},
    {"Dragging a rock among 100, against a lone one", "dragRock/among:100", "dragRock/among:1",
     "2 or less"},
    {"A lake of 500 islands against one of 50", "solveLake/islands:500", "solveLake/islands:50",
     "12 or less"},
    {"IDW velocity against one query a pixel", "idwPerPixel", "idwVelocity/threads:1",
     "20 or more"},
    {"Distance field, two threads against one", "distanceField/threads:1",
     "distanceField/threads:2", "1.7 or more"},
    {"IDW network, two threads against one", "idwNetwork/threads:1", "idwNetwork/threads:2",
     "1.7 or more"},
    {"Bank drag, 10,000 reaches against the sample", "dragStep/reaches:10000", "dragStep/reaches:0",
     "1.5 or less"},
    {"Release, 10,000 reaches against the sample", "release/reaches:10000", "release/reaches:0",
     "1.5 or less"},
    {"A first export against one after an edit", "exportBulkley/again:0", "exportBulkley/again:1",
     "5 or more"},
    {"Erosion against the same steps in scalar code", "erosionScalar/1024", "erosionCpu/1024",
     "10 or more"},
    {"The same with AVX2", "erosionScalar/1024", "erosionAvx2/1024", "10 or more"},
    {"Erosion of four times the cells", "erosionCpu/2048", "erosionCpu/1024", "about 4"},
    {"The same on a graphics card", "erosionGpu/4096", "erosionGpu/2048", "about 4"},
    {"Eigen's projection against ours", "projectionByEigen/155000", "projectionByMultigrid/155000",
     "3 or more"},
    {"A step of the flow against its control", "fluidStep/155000", "fluidControl/155000",
     "10 or more"},
    {"SPH in scalar code against ours", "sphScalar/50000", "sphVectors/50000", "3 or more"},
    {"SPH of ten times the particles", "sphVectors/250000", "sphVectors/25000", "about 10"},
    {"The lattice against a copy of its bytes", "latticeCpu/side:192/surface:0", "latticeLimit/192",
     "2 or less"},
    {"A bake of ten times the rivers", "tilesOfMoreWater/copies:10/pixels:1",
     "tilesOfMoreWater/copies:1/pixels:1", "12 or less"},
    {"A bake of ten times the pixels", "tilesOfMoreWater/copies:1/pixels:10",
     "tilesOfMoreWater/copies:1/pixels:1", "12 or less"},
    {"100,000 reaches against 10,000", "importBanksAndSolve/reaches:100000",
     "importBanksAndSolve/reaches:10000", "13 or less"},
};

class ComparingReporter : public benchmark::ConsoleReporter {
public:
    ComparingReporter() : ConsoleReporter(OO_None) {}

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.error_occurred) {
                continue;
            }
            const std::string& arguments = run.run_name.args;
            times_[run.run_name.function_name + (arguments.empty() ? "" : "/" + arguments)] =
                run.GetAdjustedRealTime();
        }
        ConsoleReporter::ReportRuns(runs);
    }

    void Finalize() override {
        GetOutputStream() << '\n';
        for (const auto& [label, slower, faster, target] : comparisons) {
            if (times_.contains(slower) && times_.contains(faster)) {
                GetOutputStream() << fmt::format("{:48}{:7.2f} times  (target: {})\n", label,
                                                 times_[slower] / times_[faster], target);
            }
        }
    }

private:
    std::map<std::string, double> times_;
};

} // namespace

int main(int count, char** words) {
    benchmark::Initialize(&count, words);
    benchmark::SetDefaultTimeUnit(benchmark::kMillisecond);
    ComparingReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
}
