#pragma once

#include "import/import_options.h"
#include "import/line_sketch.h"

namespace thalweg {

/// What an import found to choose from, and what it chose. If it fails, this holds what it had
/// learnt by then.
struct ImportSurvey {
    struct Layer {
        std::string name;
        bool isChosen = false;
    };
    std::vector<Layer> layers;
    std::vector<std::string> columns; ///< Of the chosen layers.
    ColumnOption discharge;
    ColumnOption width;
    ColumnOption depth;
    std::string crsName; ///< Of the first chosen layer, as it was read.
    /// If the caller gives one, it gets all the water in the files, whatever region is imported.
    std::optional<LineSketch> sketch;
};

} // namespace thalweg
