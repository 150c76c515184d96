// What one would write with CGAL or GDAL alone.

#include "base/easing.h"
#include "bench/scene.h"
#include "flow/stream_function.h"

#include <CGAL/AABB_segment_primitive.h>
#include <CGAL/AABB_traits.h>
#include <CGAL/AABB_tree.h>
#include <CGAL/Simple_cartesian.h>
#include <benchmark/benchmark.h>
#include <gdal_alg.h>
#include <gdal_priv.h>

namespace thalweg {
namespace {

constexpr int side = MeanderScene::side;

class BankTree {
public:
    explicit BankTree(const std::vector<Segment>& banks) {
        for (const Segment& bank : banks) {
            segments_.emplace_back(lifted(bank.start), lifted(bank.end));
        }
        tree_.insert(segments_.begin(), segments_.end());
        tree_.accelerate_distance_queries();
    }

    double distanceTo(Point point) const {
        return std::sqrt(tree_.squared_distance(lifted(point)));
    }

private:
    using Kernel = CGAL::Simple_cartesian<double>;
    using Segments = std::vector<Kernel::Segment_3>;

    static Kernel::Point_3 lifted(Point point) { return {point.x, point.y, 0}; }

    Segments segments_;
    CGAL::AABB_tree<
        CGAL::AABB_traits<Kernel, CGAL::AABB_segment_primitive<Kernel, Segments::iterator>>>
        tree_;
};

void distanceByCgalTree(benchmark::State& state) {
    const MeanderScene& scene = MeanderScene::get();
    while (state.KeepRunning()) {
        const BankTree tree(scene.outline.banks.segments());
        Raster distances(side, side);
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side; ++column) {
                distances.at(column, row) =
                    static_cast<float>(tree.distanceTo(MeanderScene::window.toMap(column, row)));
            }
        }
        benchmark::DoNotOptimize(distances.values.data());
    }
}

/// Drawing the banks into a raster is not counted.
void distanceByGdalProximity(benchmark::State& state) {
    if (GDALGetDriverCount() == 0) {
        GDALAllRegister();
    }
    const GDALDatasetUniquePtr images(GetGDALDriverManager()->GetDriverByName("MEM")->Create(
        "", side, side, 2, GDT_Float32, nullptr));
    Raster banks(side, side);
    for (const Segment& bank : MeanderScene::get().outline.banks.segments()) {
        for (const double fraction : {0.0, 0.25, 0.5, 0.75}) {
            const Point pixel = MeanderScene::window.toPixels(bank.at(fraction));
            banks.at(std::lround(pixel.x), std::lround(pixel.y)) = 1;
        }
    }
    CPLErr status = images->GetRasterBand(1)->RasterIO(
        GF_Write, 0, 0, side, side, banks.values.data(), side, side, GDT_Float32, 0, 0, nullptr);
    while (state.KeepRunning() && status == CE_None) {
        status = GDALComputeProximity(images->GetRasterBand(1), images->GetRasterBand(2), nullptr,
                                      nullptr, nullptr);
    }
    if (status != CE_None) {
        state.SkipWithError(CPLGetLastErrorMsg());
    }
}

/// One query of each bank's tree for each wet pixel, then finite differences. The depth is given.
void idwPerPixel(benchmark::State& state) {
    const MeanderScene& scene = MeanderScene::get();
    const auto weight = [](double apart) {
        return smootherStep(1 - apart / (FlowSettings().idwRadius * MeanderScene::width)) / apart;
    };
    while (state.KeepRunning()) {
        const BankTree right(scene.banks[0]);
        const BankTree left(scene.banks[1]);
        Raster stream(side, side);
        std::array velocity{Raster(side, side), Raster(side, side)};
        for (int row = 1; row < side; ++row) {
            for (int column = 1; column < side; ++column) {
                if (const float depth = scene.depth.at(column, row); depth > 0) {
                    const Point point = MeanderScene::window.toMap(column, row);
                    const double toLeft = weight(left.distanceTo(point));
                    stream.at(column, row) =
                        static_cast<float>(MeanderScene::discharge * toLeft /
                                           (toLeft + weight(right.distanceTo(point))));
                    velocity[0].at(column, row) =
                        (stream.at(column, row - 1) - stream.at(column, row)) / depth;
                    velocity[1].at(column, row) =
                        (stream.at(column - 1, row) - stream.at(column, row)) / depth;
                }
            }
        }
        benchmark::DoNotOptimize(velocity);
    }
}

BENCHMARK(distanceByCgalTree)->UseRealTime();
BENCHMARK(distanceByGdalProximity)->UseRealTime();
BENCHMARK(idwPerPixel)->UseRealTime();

} // namespace
} // namespace thalweg
