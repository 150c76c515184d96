#include "fields/flow_field.h"

#include "banks/water_polygons.h"
#include "base/cancellation.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "bed/bed_locator.h"
#include "channel/bed_forms.h"
#include "channel/boulders.h"
#include "depth_averaged/stream_function_delta.h"

namespace thalweg {
namespace {

Cell withoutObstacles(Cell cell) {
    cell.obstacles.clear();
    return cell;
}

} // namespace

/// A subdomain has its body, and then its overlaps in the order of its neighbours. An overlap has
/// only itself.
struct FlowField::Solution {
    std::vector<StreamFunction> cells;

    std::size_t bytes() const {
        return std::accumulate(
            cells.begin(), cells.end(), std::size_t{0},
            [](std::size_t sum, const auto& cell) { return sum + bytesOf(cell); });
    }
};

struct FlowField::Modifiers {
    FlowModifiers all;
    BoxIndex bounds;
    std::vector<Key> keys; ///< Those of their deltas.
};

struct FlowField::DraftWindow {
    MeshWindow mesh;
    Bed bed;

    std::size_t bytes() const { return mesh.bytes() + bed.bytes(); }
};

FlowField::FlowField(std::shared_ptr<const BankLayout> layout, const CrossSection& crossSection,
                     const FlowSettings& settings, ResultCache& cache)
    : layout_(std::move(layout)),
      crossSection_(crossSection),
      settings_(settings),
      settingsKey_(hashOf(crossSection.key(), settings.solver, settings.depthPower,
                          settings.idwExponent, settings.idwRadius)),
      cache_(&cache) {}

FlowField FlowField::withLayout(std::shared_ptr<const BankLayout> layout, BedShaper shaper) const {
    FlowField field(std::move(layout), crossSection_, settings_, *cache_);
    field.shaper_ = std::make_shared<BedShaper>(std::move(shaper));
    field.former_ = former_;
    return field.withModifiers(modifiers());
}

FlowField FlowField::withSolver(Solver solver) const {
    FlowSettings settings = settings_;
    settings.solver = solver;
    FlowField field(layout_, crossSection_, settings, *cache_);
    field.shaper_ = shaper_;
    field.former_ = former_;
    return field.withModifiers(modifiers());
}

FlowField FlowField::withFormer(const FlowField& former) const {
    FlowField field = withFirstModifiers(0);
    field.former_ = std::make_shared<FlowField>(former.withFirstModifiers(0));
    return field.withModifiers(modifiers());
}

FlowModifiers FlowField::modifiers() const {
    return hasModifiers()
               ? FlowModifiers(modifiers_->all.begin(), modifiers_->all.begin() + modifierCount_)
               : FlowModifiers();
}

FlowField FlowField::withFirstModifiers(int count) const {
    FlowField field = *this;
    field.modifierCount_ = count;
    return field;
}

FlowField FlowField::withModifiers(const FlowModifiers& more) const {
    if (more.empty()) {
        return *this;
    }
    const auto grown = std::make_shared<Modifiers>(modifiers());
    grown->all.insert(grown->all.end(), more.begin(), more.end());
    std::vector<Box> boxes(grown->all.size());
    std::ranges::transform(grown->all, boxes.begin(), &FlowModifier::bounds);
    grown->bounds = BoxIndex(boxes);
    FlowField field = withFirstModifiers(0);
    field.modifiers_ = grown;
    for (const auto& modifier : grown->all) {
        grown->keys.push_back(
            hashOf("swirl", modifier->key(), field.keyWithin(modifier->bounds())));
        ++field.modifierCount_;
    }
    return field;
}

FlowField FlowField::steady() const {
    int count = 0;
    while (count < modifierCount_ && !modifiers_->all[count]->isPassing()) {
        ++count;
    }
    return withFirstModifiers(count);
}

std::vector<int> FlowField::modifiersTouching(const Box& box) const {
    std::vector<int> numbers =
        hasModifiers() ? modifiers_->bounds.touching(box) : std::vector<int>();
    std::erase_if(numbers, [&](int number) { return number >= modifierCount_; });
    return numbers;
}

Key FlowField::withModifierKeys(Key key, const Box& box) const {
    for (const int number : modifiersTouching(box)) {
        key = hashOf(key, modifiers_->keys[number]);
    }
    return key;
}

Rise FlowField::riseWithin(const Box& box) const {
    FlowModifiers raising;
    for (const int number : modifiersTouching(box)) {
        if (modifiers_->all[number]->greatestRise() > 0) {
            raising.push_back(modifiers_->all[number]);
        }
    }
    if (raising.empty()) {
        return {};
    }
    return [raising](Point point) {
        double sum = 0;
        for (const auto& modifier : raising) {
            sum += modifier->riseAt(point);
        }
        return sum;
    };
}

Key FlowField::riseKeyWithin(const Box& box) const {
    Key key = 0;
    for (const int number : modifiersTouching(box)) {
        key += modifiers_->all[number]->greatestRise() > 0 ? modifiers_->all[number]->key() : 0;
    }
    return key;
}

double FlowField::greatestRise() const {
    double sum = 0;
    for (const auto& modifier : modifiers()) {
        sum += modifier->greatestRise();
    }
    return sum;
}

Key FlowField::keyWithin(const Box& box) const {
    Key key = 0;
    for (const int cell : box.empty() ? std::vector<int>() : layout_->cellBounds.touching(box)) {
        key += streamKey(cell);
    }
    return box.empty() ? key : withModifierKeys(key, box);
}

std::shared_ptr<const Outline> FlowField::outline(int cell) const {
    return cache_->make(hashOf("outline", layout_->cells[cell].key),
                        [&] { return outlineOf(*layout_, layout_->cells[cell]); });
}

std::shared_ptr<const Bed> FlowField::bareBed(const Cell& cell) const {
    return cache_->make(hashOf("bare bed", cell.bareKey, crossSection_.key()), [&] {
        return shapeBed(outlineOf(*layout_, withoutObstacles(cell)), crossSection_);
    });
}

Bed FlowField::finished(Bed bed, const Cell& cell, const Outline& outline) const {
    if (cell.isNatural) {
        addBedForms(*layout_, cell, bed);
    }
    if (cell.isShaped) {
        (*shaper_)(*layout_, cell, outline, bed);
    }
    return bed;
}

std::shared_ptr<const FlowField::DraftWindow> FlowField::draftWindow(int cell) const {
    const Cell& own = layout_->cells[cell];
    return cache_->make(hashOf("window", own.key, former_->streamKey(own.former)), [&] {
        MeshWindow window = windowBetween(*former_->outline(own.former), *former_->bed(own.former),
                                          *outline(cell), own.widest);
        // Relief needs a whole outline, so it is given to the bare bed first.
        const Cell bare = withoutObstacles(own);
        Bed made = own.isShaped ? resampledBed(window.mesh, finished(*bareBed(own), bare,
                                                                     outlineOf(*layout_, bare)))
                                : finished(resampledBed(window.mesh, *bareBed(own)), own, {});
        return DraftWindow{std::move(window), std::move(made)};
    });
}

std::shared_ptr<const Bed> FlowField::bed(int cell) const {
    const Cell& own = layout_->cells[cell];
    return cache_->make(hashOf("bed", own.key, crossSection_.key()), [&] {
        if (own.former >= 0) {
            const auto window = draftWindow(cell);
            return joinedBed(window->mesh, *former_->bed(own.former), window->bed);
        }
        const auto banks = outline(cell);
        return finished(own.obstacles.empty() ? shapeBed(*banks, crossSection_)
                                              : bedAmongObstacles(*banks, *bareBed(own)),
                        own, *banks);
    });
}

std::shared_ptr<const Boulders> FlowField::boulders(int cell) const {
    const Cell& own = layout_->cells[cell];
    if (!mayHaveBoulders(*layout_, own)) {
        return nullptr;
    }
    return cache_->make(hashOf("boulders", own.key, crossSection_.key()),
                        [&] { return bouldersOf(*layout_, own, *outline(cell), *bed(cell)); });
}

std::array<Segment, 2> FlowField::sectionsOf(int overlap) const {
    const auto stations = layout_->stations(layout_->cells[overlap].spans.front());
    return {stations.front().section(), stations.back().section()};
}

Key FlowField::subdomainKey(int body) const {
    Key key = hashOf("piece", settingsKey_, layout_->cells[body].key);
    for (const int overlap : layout_->cells[body].neighbours) {
        key = hashOf(key, layout_->cells[overlap].key);
    }
    return key;
}

Key FlowField::flowKey(int cell) const {
    return withModifierKeys(streamKey(cell), layout_->cells[cell].bounds);
}

Key FlowField::streamKey(int cell) const {
    const Cell& own = layout_->cells[cell];
    if (own.former >= 0) {
        return hashOf("draft", own.key, former_->streamKey(own.former));
    }
    return own.isOverlap ? hashOf("seam", own.key, subdomainKey(own.neighbours[0]),
                                  subdomainKey(own.neighbours[1]))
                         : subdomainKey(cell);
}

std::shared_ptr<const FlowField::Solution> FlowField::subdomain(int body,
                                                                const std::stop_token& stop) const {
    return cache_->make(subdomainKey(body), [&] {
        std::vector<std::shared_ptr<const void>> held;
        const auto shapeOf = [&](int cell) {
            throwIfStopped(stop);
            const auto cellOutline = outline(cell);
            const auto cellBed = bed(cell);
            held.insert(held.end(), {cellOutline, cellBed});
            return CellShape{*cellOutline, *cellBed};
        };
        std::vector<AttachedOverlap> overlaps;
        const std::vector<int>& neighbours = layout_->cells[body].neighbours;
        for (std::size_t index = 0; index < neighbours.size(); ++index) {
            // An overlap on a loop can have one body at both ends, and is then listed twice.
            const int overlap = neighbours[index];
            const bool isSecond = index > 0 && neighbours[index - 1] == overlap;
            const bool atStart = layout_->cells[overlap].neighbours[0] == body && !isSecond;
            overlaps.push_back({shapeOf(overlap), sectionsOf(overlap)[atStart ? 0 : 1]});
        }
        return Solution{solveSubdomain(joinSubdomain(shapeOf(body), overlaps), settings_)};
    });
}

std::shared_ptr<const FlowField::Solution> FlowField::solution(int cell,
                                                               const std::stop_token& stop) const {
    const Cell& own = layout_->cells[cell];
    if (own.former >= 0) {
        return cache_->make(streamKey(cell), [&] {
            const auto window = draftWindow(cell);
            const auto before = former_->solution(own.former, stop);
            Solution solved;
            solved.cells.push_back(
                solveWindow(window->mesh, window->bed, before->cells.front(), settings_));
            return solved;
        });
    }
    const auto blend = [&] {
        std::array<StreamFunction, 2> sides;
        for (const int side : {0, 1}) {
            const std::vector<int>& overlaps = layout_->cells[own.neighbours[side]].neighbours;
            const auto place = std::ranges::find(overlaps, cell) - overlaps.begin();
            const int repeat = own.neighbours[0] == own.neighbours[1] ? side : 0;
            sides[side] = subdomain(own.neighbours[side], stop)->cells[1 + place + repeat];
        }
        return Solution{{blendOverlap(bed(cell)->mesh, sectionsOf(cell),
                                      outline(cell)->obstacleRings(), sides[0], sides[1])}};
    };
    return own.isOverlap ? cache_->make(streamKey(cell), blend) : subdomain(cell, stop);
}

CellFlow FlowField::flow(int cell, const std::stop_token& stop) const {
    const Cell& own = layout_->cells[cell];
    const auto solved = solution(cell, stop);
    CellFlow found{bed(cell), {solved, solved->cells.data()}, {}, riseWithin(own.bounds)};
    if (const auto rocks = boulders(cell); rocks && !rocks->all.empty()) {
        found.wakes = cache_->make(hashOf("wakes", streamKey(cell)),
                                   [&] { return wakesOf(*rocks, *found.bed, *found.stream); });
    }
    for (const int number : modifiersTouching(own.bounds)) {
        found.streamDeltas.push_back(cache_->make(modifiers_->keys[number], [&] {
            return modifiers_->all[number]->streamDeltaOn(withFirstModifiers(number), stop);
        }));
    }
    return found;
}

std::vector<Polygon> FlowField::waterPolygons(const std::stop_token& stop) const {
    WaterPolygons water;
    parallelInOrder(layout_->cells.size(), stop, [&](std::size_t cell) {
        return [&water, cellOutline = outline(static_cast<int>(cell))] {
            water.add(*cellOutline);
        };
    });
    return std::move(water).finish();
}

} // namespace thalweg
