#include "node_data/geometry_json.h"

#include "base/error.h"
#include "base/height_at.h"
#include "base/text.h"
#include "document/packed_json.h"
#include "editing/curves.h"

#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

constexpr std::array<std::string_view, 5> areaKindNames{"unknown", "river", "lake", "island",
                                                        "sea"};
constexpr std::array bankOffsetKindNames{"left", "right", "width", "depth"};
constexpr std::array<std::pair<const char*, CornerRounding Reach::*>, 2> cornerFields{
    {{"start_corners", &Reach::startCorners}, {"end_corners", &Reach::endCorners}}};

double numberWithin(const Json& json, double least, double greatest, const Reach& reach) {
    const auto number = json.get<double>();
    if (number < least || number > greatest) {
        throw Error("A hand edit of {} has the value {}, which must be from {:g} to {:g}. Correct "
                    "it, or delete it.",
                    describe(reach), number, least, greatest);
    }
    return number;
}

std::optional<double> optionalWithin(const Json& json, const char* name, double least,
                                     double greatest) {
    if (!json.contains(name)) {
        return std::nullopt;
    }
    const auto number = json.at(name).get<double>();
    if (number < least || number > greatest) {
        throw Error("A {} of {} is out of range. Make it {:g} to {:g}, or delete it.", name, number,
                    least, greatest);
    }
    return number;
}

Point onMap(Point point) {
    if (!isOnMap(point)) {
        throw Error("The point [{},{}] is more than {:g} m from the origin. Correct it.", point.x,
                    point.y, farthestCoordinateMetres);
    }
    return point;
}

constexpr std::array<std::string_view, 3> valueSourceNames{"file", "typed", "worked out"};
constexpr std::array<std::pair<const char*, ValueSource ValueSources::*>, 3> valueSourceFields{
    {{"discharge", &ValueSources::discharge},
     {"width", &ValueSources::width},
     {"depth", &ValueSources::depth}}};

void writeSources(const Reach& reach, Json& json) {
    for (const auto& [name, member] : valueSourceFields) {
        if (reach.sources.*member != ValueSource::File ||
            (reach.settled && member == &ValueSources::discharge)) {
            json["from"][name] = valueSourceNames[static_cast<int>(reach.sources.*member)];
        }
    }
}

void readSources(const Json& json, Reach& reach) {
    reach.sources.discharge = reach.settled ? ValueSource::WorkedOut : ValueSource::File;
    for (const auto& [name, member] : valueSourceFields) {
        if (json.contains("from") && json.at("from").contains(name)) {
            const auto* source =
                std::ranges::find(valueSourceNames, json.at("from").at(name).get<std::string>());
            if (source != valueSourceNames.end()) {
                reach.sources.*member = static_cast<ValueSource>(source - valueSourceNames.begin());
            }
        }
    }
}

/// Each knot is its position, and then the vectors to any handles that it has.
void writeKnots(const Reach& reach, Json& json) {
    for (const auto& [position, handles] : reach.knots) {
        Json numbers = pointToJson(position);
        for (const Point handle : handles ? std::span(*handles) : std::span<const Point>()) {
            numbers.insert(numbers.end(), {handle.x, handle.y});
        }
        json["knots"].push_back(std::move(numbers));
    }
}

void readKnots(const Json& json, Reach& reach) {
    for (const Json& numbers : json.value("knots", Json::array())) {
        Knot& knot = reach.knots.emplace_back(Knot{pointFromJson(numbers)});
        if (numbers.size() > 2) {
            knot.handles = {onMap({numbers.at(2), numbers.at(3)}),
                            onMap({numbers.at(4), numbers.at(5)})};
        }
    }
    // Another program may have changed the line, and the line is what counts.
    if (!reach.knots.empty() && !areOnLine(reach.knots, reach.points)) {
        reach.knots = knotsFittedTo(reach.points, reach.knots);
    }
}

void writeHandWork(const Reach& reach, Json& json) {
    if (reach.settled) {
        json["settled"] = {reach.settled->in, reach.settled->out};
    }
    for (const auto& [name, member] : cornerFields) {
        for (std::size_t side = 0; side < 2 && reach.*member != CornerRounding(); ++side) {
            json[name].push_back((reach.*member)[side] ? Json(*(reach.*member)[side]) : Json());
        }
    }
    for (const auto& [kind, along, radius, amount] : reach.bankOffsets) {
        json["swells"].push_back({{nameOf(kind), {along, radius, amount}}});
    }
}

void readHandWork(const Json& json, Reach& reach) {
    const auto number = [&](const Json& list, int index, double least, double greatest) {
        return numberWithin(list.at(index), least, greatest, reach);
    };
    if (json.contains("settled")) {
        reach.settled = {number(json.at("settled"), 0, 0, 1e9),
                         number(json.at("settled"), 1, 0, 1e9)};
    }
    for (const auto& [name, member] : cornerFields) {
        for (int side = 0; side < 2 && json.contains(name); ++side) {
            if (!json.at(name).at(side).is_null()) {
                (reach.*member)[side] = number(json.at(name), side, 0, greatestRoundingWidths);
            }
        }
    }
    for (const Json& bankOffset : json.value("swells", Json::array())) {
        for (const auto& [kind, numbers] : bankOffset.get_ref<const Json::object_t&>()) {
            reach.bankOffsets.push_back({bankOffsetKindNamed(kind), number(numbers, 0, -1e8, 1e8),
                                         number(numbers, 1, 0.01, 1e5),
                                         number(numbers, 2, -1e3, 1e3)});
        }
    }
}

} // namespace

const char* nameOf(BankOffsetKind kind) {
    return bankOffsetKindNames[static_cast<int>(kind)];
}

BankOffsetKind bankOffsetKindNamed(const std::string& name) {
    const auto* found = std::ranges::find(bankOffsetKindNames, name);
    if (found == bankOffsetKindNames.end()) {
        throw Error("\"{}\" is not a kind of swell. Choose from left, right, width and depth.",
                    printable(name));
    }
    return static_cast<BankOffsetKind>(found - bankOffsetKindNames.begin());
}

const Json::array_t& listAt(const Json& json, const char* name) {
    return json.at(name).get_ref<const Json::array_t&>();
}

int wholeFromJson(const Json& json) {
    constexpr double greatest = 1e9;
    const auto number = json.get<double>();
    if (std::abs(number) > greatest || number != std::floor(number)) {
        throw Error("Found {} where a whole number of up to {:.0f} was expected.", number,
                    greatest);
    }
    return static_cast<int>(number);
}

Json pointToJson(Point point) {
    return Json::array({point.x, point.y});
}

Point pointFromJson(const Json& json) {
    return onMap({json.at(0).get<double>(), json.at(1).get<double>()});
}

Json pointsToJson(const Polyline& points) {
    Json json = Json::array();
    std::ranges::transform(points, std::back_inserter(json), pointToJson);
    return json;
}

Polyline pointsFromJson(const Json& json) {
    Polyline points;
    if (json.is_binary()) {
        points = unpacked(json);
        std::ranges::for_each(points, onMap);
    } else {
        std::ranges::transform(json.get_ref<const Json::array_t&>(), std::back_inserter(points),
                               pointFromJson);
    }
    points.erase(std::unique(points.begin(), points.end()), points.end());
    return points;
}

void writeToggles(Toggles toggles, Json& json) {
    if (toggles.isHidden) {
        json["hidden"] = true;
    }
    if (toggles.isLocked) {
        json["locked"] = true;
    }
}

Toggles togglesIn(const Json& json) {
    return {json.value("hidden", false), json.value("locked", false)};
}

Json reachToJson(const Reach& reach) {
    Json json{{"id", reach.id}, {"name", reach.name}, {"culvert", reach.culvert}};
    for (const ReachAttribute& attribute : reachAttributes) {
        if (const auto value = reach.*attribute.member) {
            json[attribute.name] = *value;
        }
    }
    if (reach.isAqueduct) {
        json["aqueduct"] = true;
    }
    if (reach.isSurveyed) {
        json["surveyed"] = *reach.isSurveyed;
    }
    if (reach.channelType != ChannelType::Automatic) {
        json["channel"] = nameOf(reach.channelType);
    }
    if (reach.bankType != BankType::Automatic) {
        json["banks"] = nameOf(reach.bankType);
    }
    writeHandWork(reach, json);
    writeSources(reach, json);
    writeToggles(reach.toggles, json);
    writeKnots(reach, json);
    json["points"] = packed(reach.points);
    return json;
}

Reach reachFromJson(const Json& json) {
    Reach reach{.id = wholeFromJson(json.at("id")),
                .name = printable(json.value("name", "")),
                .points = pointsFromJson(json.at("points")),
                .isAqueduct = json.value("aqueduct", false)};
    reach.culvert = reach.isAqueduct || json.value("culvert", false);
    reach.channelType = channelTypeNamed(json.value("channel", "automatic"));
    reach.bankType = bankTypeNamed(json.value("banks", "automatic"));
    if (json.contains("surveyed")) {
        reach.isSurveyed = json.at("surveyed").get<bool>();
    }
    if (reach.points.size() < 2) {
        throw Error("The centre line of {} has no length. Give it two points, or delete it.",
                    describe(reach));
    }
    for (const auto& [name, member, least, greatest] : reachAttributes) {
        if (!json.contains(name)) {
            continue;
        }
        reach.*member = json.at(name).get<double>();
        if (reach.*member < least || reach.*member > greatest) {
            throw Error("The {} of {} is {}. Make it {:g} to {:g}, or delete it.", name,
                        describe(reach), *(reach.*member), least, greatest);
        }
    }
    readHandWork(json, reach);
    readSources(json, reach);
    readKnots(json, reach);
    reach.toggles = togglesIn(json);
    return reach;
}

Json areaToJson(const WaterArea& area) {
    Json rings = Json::array();
    std::ranges::transform(area.polygon, std::back_inserter(rings), pointsToJson);
    Json json{
        {"id", area.id}, {"name", area.name}, {"kind", areaKindNames[static_cast<int>(area.kind)]}};
    for (const auto& [name, value] : {std::pair("level", area.level), {"depth", area.depth}}) {
        if (value) {
            json[name] = *value;
        }
    }
    if (area.followsGround) {
        json["follows_ground"] = true;
    }
    if (area.dam) {
        json["dam"] = pointToJson(*area.dam);
    }
    writeToggles(area.toggles, json);
    json["rings"] = std::move(rings);
    return json;
}

WaterArea areaFromJson(const Json& json) {
    WaterArea area{wholeFromJson(json.at("id")), printable(json.value("name", ""))};
    const auto* kind = std::ranges::find(areaKindNames, json.value("kind", "unknown"));
    area.kind = static_cast<AreaKind>(kind - areaKindNames.begin());
    std::ranges::transform(listAt(json, "rings"), std::back_inserter(area.polygon), pointsFromJson);
    if (kind == areaKindNames.end() || area.polygon.empty() ||
        std::ranges::any_of(area.polygon, [](const Ring& ring) { return ring.size() < 3; })) {
        throw Error("Water area {} needs a kind of unknown, river, lake, sea or island, and rings "
                    "of three points or more. Mend it or delete it.",
                    area.id);
    }
    area.level = optionalWithin(json, "level", lowestGroundMetres, highestGroundMetres);
    area.depth = optionalWithin(json, "depth", 0.01, greatestDepthMetres);
    area.toggles = togglesIn(json);
    area.followsGround = json.value("follows_ground", false);
    if (json.contains("dam")) {
        area.dam = pointFromJson(json.at("dam"));
    }
    return area;
}

Json structureToJson(const Structure& structure) {
    Json json{{"kind", nameOf(structure.kind)}, {"position", pointToJson(structure.position)}};
    if (structure.height) {
        json["height"] = *structure.height;
    }
    if (!structure.name.empty()) {
        json["name"] = structure.name;
    }
    writeToggles(structure.toggles, json);
    return json;
}

Structure structureFromJson(const Json& json) {
    const auto name = json.at("kind").get<std::string>();
    const auto kind = structureKindNamed(name);
    if (!kind) {
        throw Error("\"{}\" is not a kind of structure. Choose from weir, step and dam.",
                    printable(name));
    }
    return {*kind, pointFromJson(json.at("position")),
            optionalWithin(json, "height", leastStructureMetres, greatestStructureMetres),
            printable(json.value("name", "")), togglesIn(json)};
}

} // namespace thalweg
