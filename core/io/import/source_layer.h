#pragma once

#include "gis/vector_file.h"
#include "import/feature_classes.h"
#include "import/schemas.h"
#include "import/survey.h"

namespace thalweg {

struct SourceFeature : Feature {
    FeatureClass lineClass;
    FeatureClass areaClass;
};

/// The water features of one layer, as they are in the file.
struct SourceLayer {
    std::string label; ///< The file and the layer, for messages.
    Crs crs;
    std::vector<SourceFeature> features;
    /// Its seas, coastlines, weirs and dams. They are fitted to the rivers, and may lie far beyond.
    std::vector<SourceFeature> surroundings;
    /// The columns whose values each feature has, in order.
    std::vector<std::string> columns;
    std::vector<bool> columnIsText;
    std::optional<std::string_view> downstreamSchema;
    bool hasAssumedCodePage = false;
    bool isMesh = false;
    std::size_t skipped = 0; ///< Features that are not water.
    std::size_t shapeless = 0;
    std::vector<std::string> numberColumns; ///< The first few that the file has.

    Box bounds() const;
};

struct SourceLayers {
    std::vector<SourceLayer> water;
    std::vector<SourceLayer> surroundings; ///< Each has only those, as its `features`.
};

/// Reads the layers that hold rivers and lakes from every file. Adds to `notes` which it left out.
/// Throws if the choice is ambiguous, or no file has any.
SourceLayers readSourceLayers(const ImportOptions& options, std::vector<std::string>& notes,
                              ImportSurvey& survey);

} // namespace thalweg
