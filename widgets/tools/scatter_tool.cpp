#include "base/angles.h"
#include "base/random.h"
#include "project/paint_edits.h"
#include "project/wiring.h"
#include "tools/brush_stroke.h"
#include "tools/obstacle_edits.h"
#include "tools/toolbox.h"

namespace thalweg {
namespace {

ToolInfo scatterInfo() {
    return {"Scatter",
            "K",
            "Brush rocks into the water and along its edge. Hold Ctrl to remove them.",
            {{.name = "mode",
              .defaultValue = "gathered",
              .help = "Gathered rocks lie in clusters of mixed sizes, and are quick to compute. "
                      "Separate rocks are obstacles that you can edit one by one.",
              .choices = {"gathered", "separate"}},
             assetOption(),
             radiusOption("This is the radius of the brush."),
             {.name = "size",
              .defaultValue = 0.6,
              .unit = "m",
              .least = 0.15,
              .greatest = 20,
              .help = "This is the radius of the larger gathered rocks (up to 5 m), or of a "
                      "typical separate rock.",
              .label = "Rock radius"},
             {.name = "variation",
              .defaultValue = 0.5,
              .least = 0,
              .greatest = 1,
              .help = "At 0, separate rocks are all the same size. At 1 they range from a third to "
                      "three times the rock radius.",
              .label = "Size variation"},
             {"spacing", 3.0, "", 1, 20,
              "Higher values keep separate rocks further apart. At 1 they can just touch."}}};
}

class ScatterTool : public Tool {
public:
    ScatterTool(Session& session, ToolHost& host)
        : Tool(session, host, scatterInfo(), &obstaclesNode()) {}

    const Node* editedNode() const override {
        return gathers() ? activeNode(session().document(), channelNode()) : Tool::editedNode();
    }

    void mark(const std::optional<Pointer>& pointer, Marks& marks) const override {
        if (pointer) {
            marks.addCircle(pointer->map, radius(*pointer),
                            pointer->holdsControl() ? Ink::Refused : Ink::Plain);
            marks.addCircle(pointer->map, number("size"), Ink::Faint);
        }
    }

    void click(const Pointer& pointer) override {
        brushClick(session(), titleAt(pointer), pointer.map, dabFor(pointer));
    }

    std::optional<Gesture> grab(const Pointer& start) override {
        return brushStroke(session(), titleAt(start), start.map, radius(start), radius(start) / 2,
                           dabFor(start));
    }

private:
    bool gathers() const { return text("mode") == "gathered" && chosenAssets().empty(); }

    static QString titleAt(const Pointer& pointer) {
        return pointer.holdsControl() ? "Remove rocks" : "Scatter rocks";
    }

    Dab dabFor(const Pointer& pointer) const {
        const double range = radius(pointer);
        if (gathers()) {
            const double size =
                pointer.holdsControl() ? 0 : std::min(number("size"), brushedRockRadii[1]);
            return [size, own = std::clamp(range, channelDabRadii[0], channelDabRadii[1])](
                       Document document, Point centre) {
                return paintChannel(std::move(document), {centre, own, size, DabKind::Rocks});
            };
        }
        if (pointer.holdsControl()) {
            return [range](Document document, Point centre) {
                return removeObstacles(std::move(document), [&](const Obstacle& obstacle) {
                    return distance(obstacle.position, centre) < range;
                });
            };
        }
        return [this, range, frame = session().frame()](Document document, Point centre) {
            std::vector<Obstacle> added = thrown(document, *frame, centre, range);
            return addObstacles(std::move(document), std::move(added));
        };
    }

    /// Darts, less those that land too far from the water or too near another obstacle.
    std::vector<Obstacle> thrown(const Document& document, const Frame& frame, Point centre,
                                 double range) const {
        constexpr double mostDarts = 150;
        const double spacing = number("spacing");
        std::vector<std::pair<Point, double>> taken;
        for (const auto& obstacle : obstaclesOf(document)) {
            if (distance(obstacle->position, centre) <
                range + spacing * (obstacle->radius + 3 * number("size"))) {
                taken.emplace_back(obstacle->position, obstacle->radius);
            }
        }
        Random random(hashOf(centre, unusedObstacleId(document)));
        const auto darts =
            static_cast<int>(std::min(std::pow(range / (spacing * number("size")), 2), mostDarts)) +
            1;
        std::vector<Obstacle> rocks;
        for (int dart = 0; dart < darts; ++dart) {
            const double apart = range * std::sqrt(random.fraction());
            const Point place = centre + directionAt(random.between(0, fullTurn)) * apart;
            const double size = std::max(
                0.1, number("size") * std::pow(3, number("variation") * random.between(-1, 1)));
            const auto flow = frame.tiles.sample(Layer::Flow, place);
            const auto crowds = [&](const auto& other) {
                return distance(other.first, place) < spacing * (other.second + size);
            };
            if (flow && (*flow)[bankDistance] > -size / 2 && std::ranges::none_of(taken, crowds)) {
                taken.emplace_back(place, size);
                const auto seed = static_cast<int>(random.between(0, 1e6));
                rocks.push_back(asOneOf(
                    chosenAssets(), obstacleFor(frame, SolidKind::Rock, place, size, seed), size));
            }
        }
        return rocks;
    }
};

} // namespace

std::unique_ptr<Tool> makeScatterTool(Session& session, ToolHost& host) {
    return std::make_unique<ScatterTool>(session, host);
}

} // namespace thalweg
