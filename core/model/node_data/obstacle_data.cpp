#include "node_data/obstacle_data.h"

#include "base/error.h"
#include "base/text.h"
#include "node_data/geometry_json.h"

#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

constexpr std::size_t mostFootprintPoints = 2000;

Json obstacleToJson(const Obstacle& obstacle) {
    Json json{{"id", obstacle.id},
              {"kind", solidKindParameter().choices[static_cast<int>(obstacle.solid.kind)]},
              {"at", pointToJson(obstacle.position)},
              {"heading", obstacle.heading}};
    for (const auto& [parameter, member] : solidFields()) {
        json[parameter.name] = obstacle.solid.*member;
    }
    if (!obstacle.asset.empty()) {
        json["asset"] = obstacle.asset;
    }
    if (!obstacle.name.empty()) {
        json["name"] = obstacle.name;
    }
    writeToggles(obstacle.toggles, json);
    for (const Point point : obstacle.solid.footprint) {
        json["footprint"].push_back(pointToJson(point));
    }
    return json;
}

} // namespace

std::shared_ptr<const PlacedObstacle> checkedObstacle(Obstacle obstacle) {
    for (const auto& [parameter, member] : solidFields()) {
        parameter.check(obstacle.solid.*member);
    }
    headingParameter().check(obstacle.heading);
    if (!isOnMap(obstacle.position)) {
        throw UsageError("An obstacle is nowhere on the map. Give it another position.");
    }
    const Ring& footprint = obstacle.solid.footprint;
    const auto isWithin = [](Point point) {
        return boxAround({}, 1.001).contains(point);
    };
    if (!footprint.empty() &&
        (footprint.size() > mostFootprintPoints || !std::ranges::all_of(footprint, isWithin) ||
         signedArea(footprint) <= 0)) {
        throw UsageError("An obstacle's footprint takes 3 to {} points, anticlockwise and from -1 "
                         "to 1.",
                         mostFootprintPoints);
    }
    return std::make_shared<PlacedObstacle>(std::move(obstacle));
}

void requireFewObstacles(std::size_t count) {
    if (count > mostObstacles) {
        throw Error("That would make {} obstacles, and the limit is {}.", count, mostObstacles);
    }
}

ObstacleData::ObstacleData(Obstacles obstacles)
    : set(std::make_shared<ObstacleSet>(std::move(obstacles))) {
    for (const auto& obstacle : set->all()) {
        contents = hashOf(contents, obstacle->key);
        if (!obstacle->name.empty() || obstacle->toggles != Toggles()) {
            contents = hashOf(contents, obstacle->name, obstacle->toggles);
        }
    }
}

Json ObstacleData::toJson() const {
    Json list = Json::array();
    for (const auto& obstacle : set->all()) {
        list.push_back(obstacleToJson(*obstacle));
    }
    return {{"obstacles", std::move(list)}};
}

std::shared_ptr<const NodeData> ObstacleData::fromJson(const Json& json) {
    requireFewObstacles(listAt(json, "obstacles").size());
    Obstacles obstacles;
    for (const Json& entry : listAt(json, "obstacles")) {
        Obstacle obstacle = obstacleFromJson(entry, 0);
        obstacle.id = wholeFromJson(entry.at("id"));
        if (obstacle.id <= (obstacles.empty() ? 0 : obstacles.back()->id)) {
            throw Error("Obstacle {} is out of order. Number them upwards from 1.", obstacle.id);
        }
        obstacles.push_back(checkedObstacle(std::move(obstacle)));
    }
    return std::make_shared<ObstacleData>(std::move(obstacles));
}

const std::vector<SolidField>& solidFields() {
    static const std::vector<SolidField> fields{
        {{"length", 2.0, "m", 0.1, 500, "The obstacle is this long at the waterline."},
         &Solid::length},
        {{"width", 2.0, "m", 0.1, 500, "The obstacle is this wide at the waterline."},
         &Solid::width},
        {{"height", 2.0, "m", 0.05, 500,
          "The obstacle is this tall from base to top, including the part under water."},
         &Solid::height},
        {{.name = "sunk",
          .defaultValue = 0.5,
          .least = 0.1,
          .greatest = 0.9,
          .help = "This fraction of the obstacle's height is under water. A log is always half "
                  "submerged.",
          .label = "Submerged part"},
         &Solid::sunk},
        {{"squareness", 2.0, "", 1.2, 12,
          "At 2 the outline is round. Higher values make it boxy, and lower values make it "
          "pointed."},
         &Solid::squareness},
        {{"taper", 0.0, "", -0.9, 0.9,
          "The obstacle narrows by this fraction of its width towards its top or tip."},
         &Solid::taper},
        {{"twist", 0.0, "°", -180, 180, "The obstacle's top or tip is twisted by this angle."},
         &Solid::twist},
        {{"bend", 0.0, "°", -90, 90, "The obstacle's top or tip is bent over by this angle."},
         &Solid::bend},
        {{"roughness", 0.0, "", 0, 1.5,
          "Higher values chip a rock, and make a log or a pier lumpy."},
         &Solid::roughness},
        {{"waterline_roughness", 1.0, "", 0, 1,
          "This sets how much of the roughness applies at the waterline. At 0 the outline there "
          "stays smooth."},
         &Solid::waterlineRoughness},
        {{"seed", 0.0, "", 0, 1e9, "Each seed gives different bumps and a different shade.", true},
         &Solid::seed}};
    return fields;
}

const Parameter& solidKindParameter() {
    static const Parameter kind{.name = "kind",
                                .defaultValue = "rock",
                                .help = "A pier stands upright, and a log lies in the water.",
                                .choices = {"rock", "pier", "log"}};
    return kind;
}

const Parameter& headingParameter() {
    static const Parameter heading{
        "heading", 90.0,
        "°",       -360,
        360,       "The obstacle's long axis points this way, measured clockwise from north."};
    return heading;
}

SolidKind solidKindNamed(const std::string& name) {
    solidKindParameter().check(name);
    const auto& names = solidKindParameter().choices;
    return static_cast<SolidKind>(std::ranges::find(names, name) - names.begin());
}

Solid solidFor(const PlacedMesh& asset, std::optional<double> radius) {
    const Vector3 own = asset.bounds().size();
    const Vector3 size =
        own * static_cast<float>(radius ? 2 * *radius / std::max(own.x, own.y) : 1);
    return {.length = std::max<double>(size.x, 0.1),
            .width = std::max<double>(size.y, 0.1),
            .height = std::max<double>(size.z, 0.05),
            .squareness = 3};
}

Obstacle obstacleFromJson(const Json& json, int seed, const PlacedMesh* asset) {
    const SolidKind kind = solidKindNamed(json.value("kind", "rock"));
    Obstacle obstacle{.position = pointFromJson(json.at("at")),
                      .heading = json.value("heading", 90.0),
                      .solid = typicalSolid(kind, json.value("radius", 1.0), seed),
                      .asset = json.value("asset", ""),
                      .name = printable(json.value("name", "")),
                      .toggles = togglesIn(json)};
    if (asset != nullptr) {
        obstacle.solid = solidFor(*asset, json.contains("radius")
                                              ? std::optional(json.at("radius").get<double>())
                                              : std::nullopt);
    }
    for (const auto& [parameter, member] : solidFields()) {
        obstacle.solid.*member = json.value(parameter.name, obstacle.solid.*member);
    }
    for (const Json& point : json.value("footprint", Json::array())) {
        obstacle.solid.footprint.push_back(pointFromJson(point));
    }
    return obstacle;
}

} // namespace thalweg
