#include "node_data/river_data.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "node_data/hand_edit_json.h"

#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

Key keyOf(const Reach& reach) {
    thread_local std::vector<double> numbers;
    numbers = {reach.settled ? reach.settled->in : -1, reach.settled ? reach.settled->out : -1};
    for (const ReachAttribute& attribute : reachAttributes) {
        numbers.push_back((reach.*attribute.member).value_or(-1));
    }
    for (const int side : {0, 1}) {
        numbers.insert(numbers.end(), {reach.startCorners[side].value_or(-1),
                                       reach.endCorners[side].value_or(-1)});
    }
    for (const auto& [kind, along, radius, amount] : reach.bankOffsets) {
        numbers.insert(numbers.end(), {static_cast<double>(kind), along, radius, amount});
    }
    for (const auto& [position, handles] : reach.knots) {
        const auto [behind, ahead] = handles.value_or(std::array<Point, 2>());
        numbers.insert(numbers.end(),
                       {position.x, position.y, behind.x, behind.y, ahead.x, ahead.y});
    }
    const std::array flags{reach.culvert,
                           reach.isAqueduct,
                           reach.isSurveyed.has_value(),
                           reach.isSurveyed.value_or(false),
                           reach.toggles.isHidden,
                           reach.toggles.isLocked};
    return hashOf(reach.id, reach.name, reach.points, flags, numbers, reach.channelType,
                  reach.bankType);
}

template <typename Items, typename Convert>
Json listOf(const Items& items, Convert convert) {
    Json list = Json::array();
    for (const auto& item : items) {
        list.push_back(convert(*item));
    }
    return list;
}

/// Format 1 does not say which sizes were typed, but its edits do.
void markTypedSizes(const HandEdits& edits, std::vector<Reach>& reaches) {
    std::multimap<int, const DescribeReaches*> byReach;
    for (const auto& edit : edits) {
        const auto* described = std::get_if<DescribeReaches>(edit.get());
        for (const Anchor& anchor :
             described != nullptr ? std::span(described->reaches) : std::span<const Anchor>()) {
            byReach.emplace(anchor.reach, described);
        }
    }
    for (Reach& reach : reaches) {
        for (auto [each, end] = byReach.equal_range(reach.id); each != end; ++each) {
            if (reach.width && each->second->width == reach.width) {
                reach.sources.width = ValueSource::Typed;
            }
            if (reach.depth && each->second->depth == reach.depth) {
                reach.sources.depth = ValueSource::Typed;
            }
        }
    }
}

ImportRecord recordFromJson(const Json& json) {
    ImportRecord record{.options = json.value("options", std::map<std::string, std::string>())};
    for (const Json& source : listAt(json, "sources")) {
        record.sources.push_back(printable(source.get<std::string>()));
    }
    for (const Json& problem : listAt(json, "problems")) {
        record.problems.push_back({printable(problem.at("kind").get<std::string>()),
                                   printable(problem.at("message").get<std::string>()),
                                   pointFromJson(problem.at("location")),
                                   problem.at("repaired").get<bool>()});
    }
    return record;
}

} // namespace

RiverData::RiverData(RiverNetwork network, ImportRecord record, HandEdits edits)
    : network_(std::move(network)),
      record_(std::make_shared<ImportRecord>(std::move(record))),
      edits_(std::move(edits)) {}

std::shared_ptr<const RiverData> RiverData::withEdit(const HandEdit& edit) const {
    auto next = std::make_shared<RiverData>(edited(network_, edit), ImportRecord(), edits_);
    next->record_ = record_;
    next->edits_.push_back(std::make_shared<HandEdit>(edit));
    return next;
}

std::shared_ptr<const RiverData> RiverData::onOtherNetwork(RiverNetwork network,
                                                           ImportRecord record) const {
    for (const auto& edit : edits_) {
        try {
            network = edited(network, *edit);
        } catch (const Error& error) {
            record.problems.push_back({"lost-edit",
                                       fmt::format("A hand edit ({}) could not be reapplied. {}",
                                                   nameOf(*edit), error.what()),
                                       placeOf(*edit)});
        }
    }
    return std::make_shared<RiverData>(std::move(network), std::move(record), edits_);
}

Key RiverData::key() const {
    std::call_once(keyed_, [&] {
        std::vector<Key> keys(network_.reaches.size());
        parallelInRuns(keys.size(),
                       [&](std::size_t index) { keys[index] = keyOf(*network_.reaches[index]); });
        for (const Key key : keys) {
            key_ = hashOf(key_, key);
        }
        for (const auto& area : network_.areas) {
            key_ = hashOf(key_, area->id, area->name, area->kind, area->level.value_or(infinity),
                          area->depth.value_or(0), area->followsGround, area->dam.value_or(Point()),
                          area->toggles);
            for (const Ring& ring : area->polygon) {
                key_ = hashOf(key_, ring);
            }
        }
        for (const auto& [kind, position, height, name, toggles] : network_.structures) {
            key_ = hashOf(key_, kind, position, height.value_or(0), name, toggles);
        }
        for (const Problem& problem : record_->problems) {
            key_ = hashOf(key_, problem.message, problem.location);
        }
    });
    return key_;
}

Json RiverData::toJson() const {
    Json problems = Json::array();
    for (const Problem& problem : record_->problems) {
        problems.push_back({{"kind", problem.kind},
                            {"message", problem.message},
                            {"location", pointToJson(problem.location)},
                            {"repaired", problem.repaired}});
    }
    // The keys come first, since adding one to a full object would copy the rest.
    Json json{{"sources", record_->sources}, {"options", record_->options},
              {"problems", nullptr},         {"edits", nullptr},
              {"structures", Json::array()}, {"areas", nullptr},
              {"reaches", nullptr}};
    json["problems"] = std::move(problems);
    json["edits"] = listOf(edits_, handEditToJson);
    std::ranges::transform(network_.structures, std::back_inserter(json["structures"]),
                           structureToJson);
    json["areas"] = listOf(network_.areas, areaToJson);
    json["reaches"] = listOf(network_.reaches, reachToJson);
    return json;
}

std::shared_ptr<const NodeData> RiverData::fromJson(const Json& json) {
    std::vector<Reach> reaches;
    std::ranges::transform(listAt(json, "reaches"), std::back_inserter(reaches), reachFromJson);
    std::vector<WaterArea> areas;
    std::ranges::transform(listAt(json, "areas"), std::back_inserter(areas), areaFromJson);
    HandEdits edits;
    for (const Json& edit : json.value("edits", Json::array())) {
        edits.push_back(std::make_shared<HandEdit>(handEditFromJson(edit)));
    }
    markTypedSizes(edits, reaches);
    std::vector<Structure> structures;
    std::ranges::transform(json.value("structures", Json::array()), std::back_inserter(structures),
                           structureFromJson);
    return std::make_shared<RiverData>(
        makeNetwork(std::move(reaches), std::move(areas), std::move(structures)),
        recordFromJson(json), std::move(edits));
}

bool holdsFoundRivers(const Node& node) {
    return node.get<Paths>("files").empty() && !dataOf<RiverData>(&node).record().sources.empty();
}

} // namespace thalweg
