#pragma once

// Which layers and features are water, and of what kind. Names are matched in any letter case.

#include "network/river_network.h"

namespace thalweg {

enum class LayerRole { Water, Unknown, NotWater };
LayerRole roleOfLayer(std::string_view name, bool hasLines);
/// Whether it is of land that drains, as "RiverBasins" is and "basin_rivers" is not.
bool namesBasins(std::string_view layerName);
bool mentionsWater(std::string_view layerName);
AreaKind areaKindOfLayer(std::string_view name);
/// Whether a layer that is not water may hold weirs or dams.
bool mayHoldStructures(std::string_view name);

/// What kind of thing a feature is.
struct FeatureClass {
    LayerRole role = LayerRole::Unknown;
    bool isCulvert = false;
    AreaKind areaKind = AreaKind::Unknown;
    std::optional<double> typicalWidth;
    bool isAqueduct = false;
    bool isDug = false; ///< It is a canal, a ditch or the like, which has no natural forms.
    // These are not water, but shape it.
    std::optional<StructureKind> structure;
    std::string height;       ///< That of a structure, as it was written.
    bool isCoastline = false; ///< It has the land on its left.
};

/// The columns that `classify` reads, in lower case.
const std::vector<std::string>& classColumns();

/// If a layer's columns are those of a publisher whose kinds of water are all known here, this is
/// the one that gives the kind. Otherwise it is empty.
std::string_view schemaClassColumn(const std::vector<std::string>& columns);

/// `values` has one entry for each of `classColumns`. A value of `schemaColumn` that is not known
/// to be water is not water.
FeatureClass classify(std::span<const std::string> values, bool isLine,
                      std::string_view schemaColumn);

} // namespace thalweg
