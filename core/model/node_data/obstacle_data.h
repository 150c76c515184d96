#pragma once

#include "document/document.h"
#include "obstacles/obstacle.h"

namespace thalweg {

inline constexpr std::size_t mostObstacles = 100'000;

/// A number that shapes a solid, as the project file and the inspector have it.
struct SolidField {
    Parameter parameter;
    double Solid::* member;
};

const std::vector<SolidField>& solidFields();
/// Its choices are in the order of `SolidKind`.
const Parameter& solidKindParameter();
const Parameter& headingParameter();
SolidKind solidKindNamed(const std::string& name);

/// Returns a solid with an asset's proportions. Without a radius it has the asset's own size.
Solid solidFor(const PlacedMesh& asset, std::optional<double> radius = {});

/// What is left out is typical of the `radius`, and of the kind or the asset, which may be null.
Obstacle obstacleFromJson(const Json& json, int seed, const PlacedMesh* asset = nullptr);

std::shared_ptr<const PlacedObstacle> checkedObstacle(Obstacle obstacle);
void requireFewObstacles(std::size_t count);

struct ObstacleData : NodeData {
    explicit ObstacleData(Obstacles obstacles = {});

    Key key() const override { return contents; }

    Json toJson() const override;

    static std::shared_ptr<const NodeData> fromJson(const Json& json);

    std::shared_ptr<const ObstacleSet> set; ///< In the order of their ids.
    Key contents = 0;
};

} // namespace thalweg
