#include "panels/outline_rows.h"

#include "nodes/node_types.h"
#include "panels/obstacle_form.h"
#include "project/obstacle_edits.h"
#include "project/river_edits.h"
#include "support/qt_text.h"

namespace thalweg {
namespace {

constexpr std::size_t mostRowsInGroup = 300;
/// Past this, a row stands for nothing that could be changed at once.
constexpr std::size_t mostItemsInRow = 20'000;

/// Gathers rows under one that stands for them all.
class RowGatherer {
public:
    explicit RowGatherer(QString title)
        : row_{.title = std::move(title), .toggles = {true, true}} {}

    void add(OutlineRow child) {
        row_.toggles = {row_.toggles.isHidden && child.toggles.isHidden,
                        row_.toggles.isLocked && child.toggles.isLocked};
        row_.canHide = row_.canHide && child.canHide;
        if (++count_ <= mostItemsInRow) {
            row_.items.add(child.items);
        }
        if (count_ <= mostRowsInGroup) {
            row_.children.push_back(std::move(child));
        }
    }

    OutlineRow finish(bool isGroup) && {
        row_.isGroup = isGroup;
        row_.detail = QString::number(count_);
        if (count_ > mostRowsInGroup) {
            row_.children.push_back(
                {.title = QString("%1 more. Search to find them.").arg(count_ - mostRowsInGroup),
                 .isGroup = true});
        }
        if (count_ > mostItemsInRow) {
            row_.items = {};
        }
        return std::move(row_);
    }

private:
    OutlineRow row_;
    std::size_t count_ = 0;
};

using Matcher = std::function<bool(const QString&)>;

/// Reaches that share a name are one river.
OutlineRow riverRowsOf(const RiverNetwork& network, const Matcher& matches) {
    const auto rowOf = [](const Reach& reach) {
        return OutlineRow{.title = QString("Reach %1").arg(reach.id),
                          .items = {.reaches = {reach.id}},
                          .toggles = reach.toggles};
    };
    std::map<std::string_view, std::vector<const Reach*>> named;
    for (const auto& reach : network.reaches) {
        named[reach->name].push_back(reach.get());
    }
    // These are listed by their numbers alone.
    std::vector<const Reach*> single = std::exchange(named[""], {});
    RowGatherer group("Rivers");
    for (const auto& [name, reaches] : named) {
        if (name.empty()) {
            continue;
        }
        if (!matches(toQt(name))) {
            single.insert(single.end(), reaches.begin(), reaches.end());
            continue;
        }
        RowGatherer river(toQt(name));
        for (const Reach* reach : reaches) {
            river.add(rowOf(*reach));
        }
        OutlineRow row = std::move(river).finish(false);
        if (reaches.size() == 1) {
            row.children.clear();
            row.detail.clear();
        }
        group.add(std::move(row));
    }
    for (const Reach* reach : single) {
        if (OutlineRow row = rowOf(*reach); matches(row.title)) {
            group.add(std::move(row));
        }
    }
    return std::move(group).finish(true);
}

template <typename Things, typename RowOf>
OutlineRow groupOf(const QString& title, const Things& things, const Matcher& matches,
                   RowOf rowOf) {
    RowGatherer group(title);
    for (const auto& thing : things) {
        if (OutlineRow row = rowOf(thing); matches(row.title)) {
            group.add(std::move(row));
        }
    }
    return std::move(group).finish(true);
}

OutlineRow areaRowOf(const std::shared_ptr<const WaterArea>& area) {
    constexpr std::array kinds{"Water", "River outline", "Lake", "Island", "Sea"};
    const QString plain =
        QString("%1 %2").arg(kinds.at(static_cast<int>(area->kind))).arg(area->id);
    return {.title = area->name.empty() ? plain : toQt(area->name),
            .items = {.areas = {area->id}},
            .toggles = area->toggles};
}

OutlineRow structureRowOf(const Structure& structure) {
    return {.title =
                structure.name.empty() ? titleOf(nameOf(structure.kind)) : toQt(structure.name),
            .detail = structure.height ? measured(*structure.height, "m") : QString(),
            .items = {.structures = {structure.position}},
            .toggles = structure.toggles};
}

OutlineRow obstacleRowOf(const std::shared_ptr<const PlacedObstacle>& obstacle) {
    return {.title = titleOf(*obstacle),
            .items = {.obstacles = {obstacle->id}},
            .toggles = obstacle->toggles};
}

OutlineRow layerRowOf(const Node* node) {
    return {.title = toQt(node->title()),
            .items = {.nodes = {node->id}},
            .toggles = {node->isBypassed, node->isLocked},
            .canHide = node->type->passedInput() != nullptr};
}

/// The nodes without which there would be no river are not layers.
std::vector<const Node*> layersOf(const Document& document) {
    const std::array plumbing{&riversNode(), &annotationsNode(), &flowNode(),
                              &levelNode(),  &extractNode(),     &mergeNode()};
    std::vector<const Node*> layers;
    for (const Node& node : document.nodes) {
        if (std::ranges::count(plumbing, node.type) == 0) {
            layers.push_back(&node);
        }
    }
    return layers;
}

} // namespace

std::vector<OutlineRow> outlineOf(const Document& document, const QString& search) {
    const Matcher matches = [words = search.trimmed()](const QString& title) {
        return title.contains(words, Qt::CaseInsensitive);
    };
    const RiverNetwork& network = riversOf(document).network();
    std::vector groups{riverRowsOf(network, matches),
                       groupOf("Lakes and outlines", network.areas, matches, areaRowOf),
                       groupOf("Structures", network.structures, matches, structureRowOf),
                       groupOf("Rocks", obstaclesOf(document), matches, obstacleRowOf),
                       groupOf("Layers", layersOf(document), matches, layerRowOf)};
    std::erase_if(groups, [](const OutlineRow& group) { return group.children.empty(); });
    if (groups.empty()) {
        groups.push_back({.title = "Nothing found", .isGroup = true});
    }
    return groups;
}

} // namespace thalweg
