#include "sources/changes.h"

#include "base/error.h"
#include "document/edits.h"
#include "facade/project.h"
#include "import/rock_import.h"
#include "mesh_files/mesh_file.h"
#include "nodes/node_types.h"
#include "project/edit_script.h"
#include "project/mesh_edits.h"
#include "project/paint_edits.h"
#include "project/project_origin.h"
#include "project/river_edits.h"
#include "project/wiring.h"
#include "setups/erosion_setup.h"

#include "project/engine_level.h"
#include <set>

namespace thalweg {
namespace {

/// Decides what is run, and runs it.
class Runner {
public:
    Runner(const Document& opened, const Sources& sources, const ChangeOptions& options)
        : opened_(opened),
          options_(options),
          asked_(sources.reruns.begin(), sources.reruns.end()),
          needsRivers_(
              std::ranges::count(sources.addedNodes, extractNode().name) > 0 ||
              ((options.needsRivers || !sources.editScripts.empty() || !sources.edit.is_null()) &&
               std::ranges::none_of(sources.editScripts, drawsWater) && !isDrawing(sources.edit))) {
    }

    Document withRivers(Document document) {
        const Node* extract = document.findOfType(extractNode());
        if (extract == nullptr || activeNode(document, riversNode()) == nullptr) {
            return document;
        }
        // Found rivers go where they went before, whichever rivers the other changes are made to.
        const auto all = activeNodes(document, riversNode());
        const auto holder =
            std::ranges::find_if(all, [](const Node* node) { return holdsFoundRivers(*node); });
        const std::vector<std::string> focus = document.focus;
        document = withFound(holder == all.end() ? document : withFocus(document, (*holder)->id),
                             extract->id);
        document.focus = focus;
        return document;
    }

    Document withFound(Document document, const std::string& id) {

        const Node* old = opened_.find(id);
        const bool isChanged = old == nullptr || old->ownKey() != document.node(id).ownKey();
        const bool isBare = !riversNodeOf(document).data;
        const bool hasFound = holdsFoundRivers(riversNodeOf(document)) &&
                              !riversOf(document).network().reaches.empty();
        if (!(isBare && needsRivers_) && !isChanged && !asked_.contains(id) &&
            !(hasFound && hasOtherGround(document, id))) {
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
    /// Whether the command can do nothing with a bare terrain.
    bool needsRivers_;
    Evaluator evaluator_;
};

} // namespace

Document withAddedNodes(Document document, const Sources& sources) {
    for (const std::filesystem::path& file : sources.demsOver) {
        document =
            withDemOver(std::move(document), {.files = {file}, .frame = sources.import.meshFrame});
    }
    for (const std::string& type : sources.addedNodes) {
        document = withUsualNode(std::move(document), nodeTypeNamed(type));
    }
    return withChosenNode(std::move(document), sources);
}

Document withSettings(Document document, const Sources& sources) {
    for (const std::string& assignment : sources.assignments) {
        document = applyAssignment(std::move(document), assignment);
    }
    // The flag is for the meshes that this command names.
    for (const std::string& assignment : sources.assignments) {
        const std::string name = assignment.substr(0, assignment.find('='));
        if (name.ends_with(".mesh") && sources.import.meshFrame.axes != MeshFrame().axes) {
            document = applyAssignment(std::move(document),
                                       name + "_axes=" + sources.import.meshFrame.axes);
        }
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
    const std::string& axes = sources.import.meshFrame.axes;
    for (const auto& [files, use] :
         {std::pair(&sources.assetFiles, "assets"), std::pair(&sources.boulderFiles, "boulders")}) {
        document = files->empty() ? document : withMeshes(std::move(document), *files, use, axes);
    }
    for (const std::filesystem::path& file : sources.rockFiles) {
        document = isMeshFile(file) ? withMeshes(std::move(document), {file}, "scene", axes)
                                    : importRocks(std::move(document), file, sources.import);
    }
    for (const std::filesystem::path& level : sources.levels) {
        document = withEngineLevel(std::move(document), level);
    }
    for (const std::filesystem::path& script : sources.editScripts) {
        document = applyEditScript(std::move(document), script);
    }
    if (!sources.edit.is_null()) {
        document = applyEdit(std::move(document), sources.edit);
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
    const bool isOneExport = sources.nodeType == &exportNode();
    for (const std::string& id : isOneExport ? std::vector{sources.node} : exportIdsOf(document)) {
        document = runner.runUpTo(std::move(document), id, options.runsWhatIsMissing);
    }
    return document;
}

} // namespace thalweg
