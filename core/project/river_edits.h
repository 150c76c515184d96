#pragma once

#include "base/error.h"
#include "evaluator/evaluator.h"
#include "node_data/river_data.h"

namespace thalweg {

/// The rivers node that reaches the export node, or else the first. Throws if there is none.
const Node& riversNodeOf(const Document& document);

/// What that node holds, or no rivers at all.
const RiverData& riversOf(const Document& document);

/// An edit of those rivers. Pins go with a line that moves, and with a reach that is deleted.
Document editRivers(Document document, const HandEdit& edit);

class NoRivers : public Error {
public:
    using Error::Error;
};

/// An edit that puts what an extract node finds in place of the document's rivers, and makes their
/// hand edits again.
Document withFoundRivers(Document document, const std::string& id, Evaluator& evaluator,
                         const std::stop_token& stop = {});

} // namespace thalweg
