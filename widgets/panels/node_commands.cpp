#include "panels/node_commands.h"

#include "base/text.h"
#include "document/edits.h"
#include "nodes/node_types.h"
#include "project/river_edits.h"
#include "project/wiring.h"
#include "session/live_run.h"
#include "support/controls.h"
#include "support/qt_text.h"

#include <QMenu>

namespace thalweg {
namespace {

QString addingTitle(const NodeType& type) {
    return "Add “" + toQt(type.title) + "”";
}

/// `adding` must name the node by `unusedId`.
void addAndSelect(Session& session, const NodeType& type, const Change& adding) {
    const std::string id = unusedId(session.document(), type);
    if (session.apply(addingTitle(type), adding)) {
        session.select({.node = id});
    }
}

Document withNewNode(Document document, const NodeType& type, const std::string& selectedId,
                     std::optional<Point> position) {
    const Node* selected = document.find(selectedId);
    if (selected != nullptr && type.passedInput() != nullptr &&
        selected->type->output == type.output &&
        (!type.simulator || selected != groundNodeOf(document))) {
        const std::string id = unusedId(document, type);
        document = insertAfter(std::move(document), selectedId, type);
        return type.simulator ? document : withSideInputs(std::move(document), id);
    }
    const bool needsGround = type.output == Terrain::kind || &type == &extractNode();
    const bool hasPlace = !needsGround || type.inputs.empty() || &type == &fractalNode() ||
                          groundNodeOf(document) != nullptr;
    const std::string id = unusedId(document, type);
    document = hasPlace && activeNode(document, levelNode()) != nullptr
                   ? withUsualNode(std::move(document), type)
                   : addNode(std::move(document), {.id = id, .type = &type});
    return position ? placeNode(std::move(document), id, *position) : document;
}

} // namespace

void addNodeTypes(QMenu& menu, Session& session, std::optional<Point> position) {
    menu.setToolTipsVisible(true);
    std::vector types(allNodeTypes().begin(), allNodeTypes().end());
    const std::vector<std::string> kinds{Rivers::kind, Terrain::kind, Water::kind};
    const auto groupOf = [&](const NodeType* type) {
        return std::ranges::find(kinds, type->output) - kinds.begin();
    };
    std::ranges::stable_sort(types, {}, groupOf);
    auto group = groupOf(types.front());
    for (const NodeType* type : types) {
        if (std::exchange(group, groupOf(type)) != group) {
            menu.addSeparator();
        }
        QAction* action = menu.addAction(toQt(type->title), &session, [=, &session] {
            addAndSelect(session, *type, [&](Document document) {
                return withNewNode(std::move(document), *type, session.selection().node, position);
            });
        });
        action->setToolTip(plainTip(plainHelp(type->help)));
    }
}

void addUsualNode(Session& session, const NodeType& type) {
    addAndSelect(session, type,
                 [&](Document document) { return withUsualNode(std::move(document), type); });
}

void meanderSelection(Session& session) {
    std::vector<std::string> ids;
    for (const int index : session.selectedReaches()) {
        ids.push_back(std::to_string(session.map().reach(index).id));
    }
    addAndSelect(session, meanderNode(), [&](Document document) {
        const std::string id = unusedId(document, meanderNode());
        return setParameter(withUsualNode(std::move(document), meanderNode()), id, "reaches",
                            joined(ids, ","));
    });
}

void runNode(Session& session, const NodeType& type) {
    std::string id;
    if (session.apply(addingTitle(type), [&](Document document) {
            id = editableNode(document, type);
            return document;
        })) {
        selectAndRun(session, id);
    }
}

void findRivers(Session& session, QWidget* parent) {
    finishTyping();
    Document document = session.document();
    std::string id;
    const auto work = [&](const JobContext& job) {
        if (document.findOfType(extractNode()) == nullptr) {
            document = withUsualNode(document, extractNode());
        }
        id = document.nodeOfType(extractNode()).id;
        document = withFoundRivers(document, id, *session.evaluator(), job.stop);
    };
    if (session.liveRun().nodeId().empty()) {
        if (tryModal(parent, "Finding rivers", work)) {
            session.apply("Find rivers", [&](const Document&) { return document; });
            session.select({.node = id});
        }
    } else {
        Q_EMIT session.refused(
            "A run is on show that is not in the project yet. Keep it or reset it first.");
    }
}

void deleteSelectedNode(Session& session) {
    const std::string id = session.selection().node;
    if (!id.empty()) {
        session.apply("Delete node",
                      [&](Document document) { return removeNode(std::move(document), id); });
    }
}

void toggleSelectedBypass(Session& session) {
    if (const Node* node = session.selectedNode()) {
        session.apply(node->isBypassed ? "Enable node" : "Bypass node", [&](Document document) {
            return setBypassed(std::move(document), node->id, !node->isBypassed);
        });
    }
}

void tidyNodes(Session& session) {
    session.apply("Tidy nodes", [](Document document) {
        for (Node& node : document.nodes) {
            node.position.reset();
        }
        return document;
    });
}

} // namespace thalweg
