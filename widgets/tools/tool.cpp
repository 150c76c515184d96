#include "tools/tool.h"

#include "editing/shores.h"
#include "project/river_edits.h"
#include "project/wiring.h"
#include "tools/selection_edits.h"

namespace thalweg {
namespace {

constexpr double automaticRadiusPixels = 70;
constexpr double leastRadiusMetres = 0.25;
constexpr double greatestRadiusMetres = 5000;
constexpr double widestChannelMetres = 1000;
/// Within what the tiles know of the distance to a bank.
constexpr double farthestBankMetres = 7;
constexpr const char* noAsset = "(generated)";
constexpr const char* anyAsset = "(any of mine)";

} // namespace

Parameter radiusOption(std::string help) {
    return {.name = "radius",
            .defaultValue = 0.0,
            .unit = "m",
            .least = leastRadiusMetres,
            .greatest = greatestRadiusMetres,
            .help = std::move(help) + " The keys [ and ] change it.",
            .zeroMeans = "by zoom"};
}

Parameter assetOption() {
    return {.name = "asset",
            .defaultValue = noAsset,
            .help = "Choose one of your own meshes to use instead of a generated shape.",
            .choices = {noAsset, anyAsset}};
}

std::vector<Parameter> Tool::options() const {
    std::vector<Parameter> all = info_.options;
    const auto asset = std::ranges::find(all, "asset", &Parameter::name);
    const auto world = session_.world();
    const auto names = world ? world->water->meshes->assetNames() : std::vector<std::string>();
    if (asset != all.end() && names.empty()) {
        all.erase(asset);
    } else if (asset != all.end()) {
        asset->choices.insert(asset->choices.end(), names.begin(), names.end());
    }
    return all;
}

std::vector<PlacedMesh> Tool::chosenAssets() const {
    std::vector<PlacedMesh> chosen;
    if (const auto world = session_.world()) {
        for (const std::string& name : world->water->meshes->assetNames()) {
            if (text("asset") == anyAsset || text("asset") == name) {
                chosen.push_back(*world->water->meshes->assetNamed(name));
            }
        }
    }
    return chosen;
}

const Node* Tool::editedNode() const {
    return editedType_ == nullptr ? nullptr : activeNode(session_.document(), *editedType_);
}

Tool::Tool(Session& session, ToolHost& host, ToolInfo info, const NodeType* edited)
    : session_(session), host_(host), info_(std::move(info)), editedType_(edited) {
    for (const Parameter& parameter : info_.options) {
        options_.emplace(parameter.name, parameter.defaultValue);
    }
}

void Tool::setOption(const std::string& name, ParameterValue value) {
    options_.at(name) = std::move(value);
    host_.refreshMarks();
}

double Tool::radius(const Pointer& pointer) const {
    return number("radius") > 0 ? number("radius") : automaticRadiusPixels * pointer.metresPerPixel;
}

double Tool::smallRadius(const Pointer& pointer) const {
    return number("radius") > 0 ? radius(pointer) : radius(pointer) / 2;
}

void Tool::scaleRadius(double factor, const Pointer& pointer) {
    const auto declared = std::ranges::find(info_.options, "radius", &Parameter::name);
    if (declared != info_.options.end()) {
        setOption("radius",
                  std::clamp(radius(pointer) * factor, declared->least, declared->greatest));
    }
}

void Tool::erase() {
    deleteSelection(session_);
}

std::optional<ReachHit> Tool::riverAt(const Pointer& pointer) const {
    const NetworkMap& map = session_.map();
    if (const auto hit = map.lineNear(pointer.map, pointer.hitRange())) {
        return hit;
    }
    if (const WaterArea* area = waterAreaAt(map.network(), pointer.map)) {
        const auto hit = map.lineNear(pointer.map, norm(boundsOf(area->polygon.front()).size()));
        return hit && contains(area->polygon, hit->position) ? hit : std::nullopt;
    }
    const std::optional<Texel> flow = session_.frame()->tiles.sample(Layer::Flow, pointer.map);
    const double onBank = std::min(pointer.hitRange(), farthestBankMetres);
    return flow && (*flow)[bankDistance] > -onBank
               ? map.lineNear(pointer.map, widestChannelMetres / 2)
               : std::nullopt;
}

std::optional<ReachHit> Tool::snapToRiver(const Pointer& pointer) const {
    if (!pointer.snaps()) {
        return std::nullopt;
    }
    const auto river = riverAt(pointer);
    const auto end =
        session_.map().endNear(river ? river->position : pointer.map, pointer.hitRange());
    return end ? end : river;
}

void Tool::markCentreLines(Marks& marks) const {
    constexpr std::size_t mostLines = 200;
    const std::vector<int> inView = session_.map().reachesTouching(host_.nearView());
    const auto& reaches = riversOf(session_.shown()).network().reaches;
    for (const int index : inView) {
        if (inView.size() <= mostLines && index < std::ssize(reaches)) {
            marks.lines.push_back({reaches[index]->points, Ink::Faint});
        }
    }
}

} // namespace thalweg
