#include "region_effects/look_fractions.h"

#include "banks/terminal_lakes.h"
#include "base/dilation.h"
#include "bed/bed_locator.h"
#include "geometry/scan_conversion.h"

namespace thalweg {
namespace {

/// In a lake with no outlet, a river's water has lost half its look where it has slowed to this.
constexpr double settlingSpeed = 0.04;

const TracerProfile* profileOf(const Mixture& mixture, const WaterCell& cell,
                               const Station& station) {
    return mixture.profileAt(cell.hydraulics->network.reaches[station.reach]->id, station.place);
}

/// It is 0 if none of a cell's stations has any tracer.
Key tracersKeyOf(const Mixture& mixture, const WaterCell& cell) {
    Key key = 0;
    for (const Span& span : cell.cell().spans) {
        for (const Station& station : cell.layout().stations(span)) {
            if (const TracerProfile* profile = profileOf(mixture, cell, station)) {
                key = hashOf(key, station.centre, *profile);
            }
        }
    }
    return key;
}

/// Returns ψ at each vertex, which the stream function holds only up to a constant in each
/// triangle.
std::vector<double> streamAtVertices(const TriangleMesh& mesh, const StreamFunction& stream) {
    std::vector<std::vector<int>> trianglesOf(mesh.vertices.size());
    for (int triangle = 0; triangle < std::ssize(mesh.triangles); ++triangle) {
        for (const int vertex : mesh.triangles[triangle]) {
            trianglesOf[vertex].push_back(triangle);
        }
    }
    std::vector<double> values(mesh.vertices.size(), noValue);
    std::vector<int> reached;
    for (int start = 0, next = 0; start < std::ssize(values); ++start) {
        if (std::isnan(values[start])) {
            values[reached.emplace_back(start)] = 0;
        }
        for (; next < std::ssize(reached); ++next) {
            const int known = reached[next];
            for (const int triangle : trianglesOf[known]) {
                const Triangle& corners = mesh.triangles[triangle];
                const double constant =
                    values[known] -
                    stream[triangle][std::ranges::find(corners, known) - corners.begin()];
                for (int corner = 0; corner < 3; ++corner) {
                    if (std::isnan(values[corners[corner]])) {
                        values[reached.emplace_back(corners[corner])] =
                            constant + stream[triangle][corner];
                    }
                }
            }
        }
    }
    return values;
}

/// The tracers over one cell. A streamline has those of the nearest sections that it passes
/// through.
class CellTracers {
public:
    CellTracers(const Mixture& mixture, const WaterCell& cell, const CellFlow& flow)
        : bed_(flow.bed), stream_(streamAtVertices(flow.bed->mesh, *flow.stream)) {
        BedLocator locator(*bed_);
        const auto streamAt = [&](Point point) {
            const auto [triangle, at] = locator.nearest(point);
            return valueIn(bed_->mesh.triangles[triangle], stream_, at);
        };
        for (const Span& span : cell.cell().spans) {
            const auto stations = cell.layout().stations(span);
            const bool isOpenAbove =
                cell.layout().startsAtSection(span) || !cell.layout().courses[span.course].leaves;
            for (const Station& station : stations) {
                Section section{station.section(), streamAt(station.right()),
                                streamAt(station.left())};
                // In a confluence or a lake, a station's section does not hold its own water.
                const bool holdsItsWater =
                    !station.crowded &&
                    std::abs((section.left - section.right) / station.discharge - 1) < 0.15;
                const bool isEnd =
                    &station == &stations.front()
                        ? isOpenAbove
                        : &station == &stations.back() && cell.layout().endsAtSection(span);
                if (holdsItsWater || isEnd) {
                    const TracerProfile* profile = profileOf(mixture, cell, station);
                    section.profile = profile != nullptr ? *profile : TracerProfile();
                    sections_.push_back(section);
                }
            }
        }
        for (std::size_t vertex = 0; vertex < stream_.size() && !sections_.empty(); ++vertex) {
            choices_.push_back(choiceFor(bed_->mesh.vertices[vertex], stream_[vertex]));
        }
    }

    void draw(const Window& window, std::array<Raster, 3>& fractions) const {
        for (std::size_t triangle = 0; triangle < bed_->mesh.triangles.size() && !choices_.empty();
             ++triangle) {
            const auto corners = bed_->mesh.corners(triangle);
            scanTriangle(corners, window, [&](int row, int first, int end) {
                const TriangleFrame frame(corners);
                for (int column = first; column < end; ++column) {
                    const Point offset = window.toMap(column, row) - corners[0];
                    const double second = dot(frame.gradients[1], offset);
                    const double third = dot(frame.gradients[2], offset);
                    const Tracers tracers = tracersAt(bed_->mesh.triangles[triangle],
                                                      {1 - second - third, second, third});
                    for (std::size_t tracer = 0; tracer < tracers.size(); ++tracer) {
                        fractions[tracer].at(column, row) = tracers[tracer];
                    }
                }
            });
        }
    }

    std::size_t bytes() const { return bytesOf(stream_, sections_, choices_); }

private:
    struct Section {
        Segment line;
        double right = 0; ///< This is ψ at that bank.
        double left = 0;
        TracerProfile profile;

        double across(double stream) const {
            return (stream - right) / std::max(left - right, 1e-12);
        }
    };
    /// Two sections, with their weights.
    using Choice = std::array<std::pair<double, int>, 2>;

    Choice choiceFor(Point point, double stream) const {
        Choice best{};
        for (int number = 0; number < std::ssize(sections_); ++number) {
            const Section& section = sections_[number];
            const double outside = std::max(std::abs(section.across(stream) - 0.5) - 0.52, 0.0);
            const double apart = section.line.distanceTo(point) + 0.01 + 1e4 * outside;
            best[1] = std::max(best[1], {1 / (apart * apart), number});
            std::ranges::sort(best, std::greater());
        }
        const double total = best[0].first + best[1].first;
        return {{{best[0].first / total, best[0].second}, {best[1].first / total, best[1].second}}};
    }

    Tracers tracersAt(const Triangle& vertices, const Barycentric& at) const {
        const double stream = valueIn(vertices, stream_, at);
        Tracers sum{};
        for (int corner = 0; corner < 3; ++corner) {
            for (const auto& [weight, number] : choices_[vertices[corner]]) {
                const Tracers own = sections_[number].profile.at(sections_[number].across(stream));
                for (std::size_t tracer = 0; tracer < sum.size(); ++tracer) {
                    sum[tracer] += static_cast<float>(at[corner] * weight) * own[tracer];
                }
            }
        }
        return sum;
    }

    std::shared_ptr<const Bed> bed_;
    std::vector<double> stream_;
    std::vector<Section> sections_;
    std::vector<Choice> choices_;
};

/// Fills the pixels along a cell's centre lines that its mesh has missed, as where a thin stream is
/// drawn wider than it is.
void drawAlongLines(const Mixture& mixture, const WaterCell& cell, const Window& window,
                    std::array<Raster, 3>& fractions) {
    for (const Span& span : cell.cell().spans) {
        for (int index = span.first; index < span.last; ++index) {
            const Station& end = cell.layout().station(span.course, index + 1);
            const TracerProfile* profile = profileOf(mixture, cell, end);
            const Segment line = cell.layout().courses[span.course].interval(index);
            const double range = 2.5 * window.pixelSize;
            if (profile == nullptr || end.span() > 2 * range ||
                !window.bounds().touches(line.bounds().grown(range))) {
                continue;
            }
            const Tracers mean = profile->meanBetween(0, 1);
            for (const GridIndex pixel : window.pixelsIn(line.bounds().grown(range)).tiles(1)) {
                if (std::isnan(fractions[0].at(pixel.column, pixel.row)) &&
                    line.distanceTo(window.toMap(pixel.column, pixel.row)) < range) {
                    for (std::size_t tracer = 0; tracer < mean.size(); ++tracer) {
                        fractions[tracer].at(pixel.column, pixel.row) = mean[tracer];
                    }
                }
            }
        }
    }
}

/// What a river brings into the sea or a lake with no outlet fades with its current.
void settle(const CellFlow& flow, const Window& window, std::array<Raster, 3>& fractions) {
    FlowRasters own(window.columns, window.rows);
    flow.draw(window, own);
    for (std::size_t pixel = 0; pixel < own.depth.values.size(); ++pixel) {
        const double speed = std::hypot(own.east.values[pixel], own.north.values[pixel]);
        const double kept =
            own.depth.values[pixel] > 0 ? std::tanh(0.55 * speed / settlingSpeed) : 1;
        for (Raster& raster : fractions) {
            raster.values[pixel] *= static_cast<float>(kept);
        }
    }
}

} // namespace

std::array<Raster, 3> lookFractionsIn(const WaterSource& source, const Window& window) {
    std::array<Raster, 3> fractions;
    fractions.fill({window.columns, window.rows, noValue});
    const auto mixture = source.water.mixture;
    std::vector<WaterCell> cells =
        mixture ? source.cellsTouching(window.bounds().grown(3 * window.pixelSize))
                : std::vector<WaterCell>();
    std::erase_if(cells, [&](const WaterCell& cell) { return tracersKeyOf(*mixture, cell) == 0; });
    for (const WaterCell& cell : cells) {
        if (cell.cell().widest < thinWaterPixels * window.pixelSize) {
            continue;
        }
        const FlowField field = source.fieldFor(cell);
        const CellFlow flow = field.flow(cell.index, source.stop);
        const Key key =
            hashOf("cell tracers", field.flowKey(cell.index), tracersKeyOf(*mixture, cell));
        source.caches.shapes.make(key, [&] { return CellTracers(*mixture, cell, flow); })
            ->draw(window, fractions);
        if (!terminalLakesOf(cell.layout(), cell.cell()).empty()) {
            settle(flow, window, fractions);
        }
    }
    for (const WaterCell& cell : cells) {
        drawAlongLines(*mixture, cell, window, fractions);
    }
    dilate({fractions.data(), &fractions[1], &fractions[2]}, cells.empty() ? 0 : 2);
    for (Raster& raster : fractions) {
        std::ranges::for_each(raster.values,
                              [](float& value) { value = value > 0 ? std::min(value, 1.0F) : 0; });
    }
    return fractions;
}

Key lookFractionsKeyOver(const WaterSource& source, const Box& box) {
    Key key = 0;
    for (const WaterCell& cell :
         source.water.mixture ? source.cellsTouching(box) : std::vector<WaterCell>()) {
        if (const Key own = tracersKeyOf(*source.water.mixture, cell); own != 0) {
            key += hashOf(own, source.fieldFor(cell).flowKey(cell.index));
        }
    }
    return key;
}

} // namespace thalweg
