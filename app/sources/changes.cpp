#include "sources/changes.h"

#include "base/error.h"
#include "document/edits.h"
#include "importing/rock_import.h"
#include "nodes/annotations_node.h"
#include "nodes/edit_script.h"
#include "nodes/erosion_setup.h"
#include "nodes/extract_node.h"
#include "nodes/node_types.h"
#include "nodes/project_origin.h"
#include "nodes/rivers_node.h"
#include "nodes/wiring.h"

#include <set>

namespace thalweg {
namespace {

/// Decides what is run, and runs it.
class Runner {
public:
    Runner(const Document& opened, const Sources& sources, const ChangeOptions& options)
        : opened_(opened),
          options_(options),
          asked_(sources.reruns.begin(), sources.reruns.end()) {}

    Document withRivers(Document document) {
        const auto extract = std::ranges::find(document.nodes, &extractNode(), &Node::type);
        if (extract == document.nodes.end() || activeNode(document, riversNode()) == nullptr) {
            return document;
        }
        const std::string id = extract->id;
        const Node* old = opened_.find(id);
        const bool isChanged = old == nullptr || old->ownKey() != extract->ownKey();
        const bool isBare = !riversNodeOf(document).data;
        const bool wereFound = holdsFoundRivers(riversNodeOf(document));
        if (!isBare && !isChanged && !asked_.contains(id) &&
            !(wereFound && hasOtherGround(document, id))) {
            return document;
        }
        return withFoundRivers(runUpTo(std::move(document), id, true), id, evaluator_,
                               options_.stop);
    }

    Document runUpTo(Document document, const std::string& last, bool needsAll) {
        const auto isChosen = [&](const NodeContext& context) {
            if (asked_.erase(context.node.id) > 0) {
                return true;
            }
            return lacksRun(context)
                       ? needsAll
                       : runStateOf(context) == RunState::Stale && !wasStale(context.node.id);
        };
        return withRunsUpTo(std::move(document), last, isChosen, evaluator_, options_.observer,
                            options_.stop);
    }

private:
    bool wasStale(const std::string& id) {
        try {
            return runStateOf(evaluator_.contextOf(opened_, opened_.node(id), options_.stop)) ==
                   RunState::Stale;
        } catch (const Error&) {
            return false; // The changes may be what mends it.
        }
    }

    /// Whether a node that gives terrain to another has been added, changed, or named for a run.
    bool hasOtherGround(const Document& document, const std::string& id) const {
        const auto wire = document.node(id).inputs.find("terrain");
        if (wire == document.node(id).inputs.end()) {
            return false;
        }
        // Ground that the rivers themselves wear down gives no cause to find them again.
        const Node& ground = document.node(wire->second);
        if (ground.type == &erosionNode() && erodesWithRivers(ground)) {
            return hasOtherGround(document, ground.id);
        }
        const Node* old = opened_.find(wire->second);
        return old == nullptr || *old != ground || asked_.contains(old->id) ||
               hasOtherGround(document, old->id);
    }

    const Document& opened_;
    const ChangeOptions& options_;
    std::set<std::string> asked_;
    Evaluator evaluator_;
};

} // namespace

Document withAddedNodes(Document document, const Sources& sources) {
    for (const std::string& type : sources.addedNodes) {
        document = withUsualNode(std::move(document), nodeTypeNamed(type));
    }
    return document;
}

Document withSettings(Document document, const Sources& sources) {
    for (const std::string& assignment : sources.assignments) {
        document = applyAssignment(std::move(document), assignment);
    }
    for (const std::string& id : sources.bypassed) {
        document = setBypassed(std::move(document), id, true);
    }
    return sources.origin ? setOrigin(std::move(document), *sources.origin) : document;
}

void checkReruns(const Document& document, const Sources& sources) {
    for (const std::string& id : sources.reruns) {
        if (const NodeType* type = document.node(id).type;
            !type->simulator && type != &extractNode()) {
            throw UsageError("Node {} has no run to do again.", id);
        }
    }
}

Document withEdits(Document document, const Sources& sources) {
    for (const std::filesystem::path& file : sources.rockFiles) {
        document = importRocks(std::move(document), file, sources.import);
    }
    for (const std::filesystem::path& script : sources.editScripts) {
        document = applyEditScript(std::move(document), script);
    }
    for (const FlowPin& pin : sources.pins) {
        document = addPin(std::move(document), pin);
    }
    return document;
}

Document withChanges(const Document& opened, const Sources& sources, const ChangeOptions& options) {
    Runner runner(opened, sources, options);
    Document document = withSettings(options.setFlags(withAddedNodes(opened, sources)), sources);
    checkReruns(document, sources);
    // The origin is fixed before the edits, unless they draw the project's first river.
    document = withOrigin(runner.withRivers(std::move(document)));
    document = withOrigin(withEdits(std::move(document), sources));
    const Node* last = activeNode(document, exportNode());
    return last == nullptr ? document
                           : runner.runUpTo(document, last->id, options.runsWhatIsMissing);
}

} // namespace thalweg
