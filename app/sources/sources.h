#pragma once

#include "document/document.h"
#include "import/import_options.h"
#include "network/hydraulics.h"
#include <nlohmann/json.hpp>

namespace thalweg {

/// What a command line says about the document to work on. Both programs take the same.
struct Sources {
    ImportOptions import; ///< One of its files may be a project.
    /// Those of the import's flags that were given, less the DEM's, which a project takes too.
    std::vector<std::string> importFlags;
    Paths demsOver;
    std::string node; ///< The one to work on, which must be of `nodeType`.
    const NodeType* nodeType = nullptr;
    Paths rockFiles;
    Paths assetFiles;
    Paths boulderFiles;
    Paths editScripts;
    Json edit;                           ///< This is one more edit, or null.
    Paths levels;                        ///< These are what engines have sent.
    std::vector<std::string> addedNodes; ///< Their types.
    std::vector<std::string> reruns;
    std::vector<std::string> assignments;
    std::vector<std::string> bypassed;
    std::vector<FlowPin> pins;
    std::optional<ProjectOrigin> origin;
    int threads = 0;

    bool empty() const {
        return import.files.empty() && import.dem.files.empty() && addedNodes.empty();
    }
};

/// Loads the project or imports the files. Nodes can also be added to nothing at all.
Document openSources(const Sources& sources);
/// Puts the node that the sources name in focus.
Document withChosenNode(Document document, const Sources& sources);
/// Reads the first file, a project, and imports its rivers again: from the other files, if any.
Document reimportSources(const Sources& sources);

inline constexpr int exitDone = 0;
inline constexpr int exitFailed = 1;
inline constexpr int exitUsage = 2;

/// Returns the exit status of some work, and prints what it throws.
int statusOf(const char* program, const std::function<int()>& work);

} // namespace thalweg
