#pragma once

#include "evaluator/runs.h"
#include "sources/sources.h"

// The changes that a command line asks for, in the order in which they are made.

namespace thalweg {

Document withAddedNodes(Document document, const Sources& sources);
Document withSettings(Document document, const Sources& sources);
/// Throws unless each node that is named for a run has one.
void checkReruns(const Document& document, const Sources& sources);
Document withEdits(Document document, const Sources& sources);

struct ChangeOptions {
    bool runsWhatIsMissing = false;
    bool needsRivers = false; ///< They are then found in a bare terrain, unless an edit draws some.
    RunObserver observer;
    std::stop_token stop;
    std::function<Document(Document)> setFlags = std::identity();
};

/// All of them. It does again what the changes have made
/// stale. A run that was stale already is what the editor shows, and stays.
Document withChanges(const Document& opened, const Sources& sources, const ChangeOptions& options);

} // namespace thalweg
