#pragma once

// What publishers' columns say of the way that lines flow and connect.

#include "import/source_layer.h"
#include "repair/declarations.h"

namespace thalweg {

/// Those of a layer's columns that `Topology` reads.
std::vector<std::string> topologyColumns(const std::vector<std::string>& columns);

/// Gathers the declarations of every layer, since a line may flow into one of another file.
class Topology {
public:
    void add(const SourceLayer& layer, const SourceFeature& feature, int line);

    /// Turns each line so that it is drawn as it is declared to flow. A line's number is the id of
    /// its reaches. Adds to `notes` what was used.
    Declarations apply(std::vector<Reach>& reaches, std::vector<std::string>& notes) const;

private:
    struct Line {
        int number = 0;
        std::string head; ///< The name of its upstream node, or else its own.
        std::string tail; ///< The name of its downstream node, or else the next line's.
        bool hasNodes = false;
        bool neverForks = false;
        bool isMinorBranch = false;
        int direction = 0; ///< 1 if it flows as it is drawn, and -1 if against that.
    };

    bool nodesFollowTheFlow() const;
    std::string_view tailOfMouths() const;
    void declareLinks(Declarations& declarations) const;

    std::vector<Line> lines_;
};

} // namespace thalweg
