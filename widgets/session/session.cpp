#include "session/session.h"

#include "base/reason.h"
#include "document/edits.h"
#include "editing/merging.h"
#include "project/obstacle_edits.h"
#include "project/project_origin.h"
#include "project/river_edits.h"
#include "project/wiring.h"
#include "session/live_run.h"
#include "support/qt_text.h"

namespace thalweg {
namespace {

constexpr std::size_t cacheBytes = 768UL << 20;

} // namespace

Change changeOf(HandEdit edit) {
    return [made = std::move(edit)](Document document) {
        return editRivers(std::move(document), made);
    };
}

/// Documents share their large data, so a step keeps both whole.
class Session::Step : public QUndoCommand {
public:
    Step(const QString& title, Session& session, Document after)
        : QUndoCommand(title),
          session_(session),
          before_(session.document_),
          after_(std::move(after)) {}

    void undo() override { session_.setDocument(before_); }
    void redo() override { session_.setDocument(after_); }

private:
    Session& session_;
    Document before_;
    Document after_;
};

Session::Session() : evaluator_(std::make_shared<Evaluator>(cacheBytes)) {
    connect(&history_, &QUndoStack::cleanChanged, this, &Session::fileStateChanged);
    open(makeDocument("", nullptr), {}, false);
    liveRun_ = std::make_unique<LiveRun>(*this);
}

Session::~Session() {
    history_.disconnect(this);
}

void Session::open(Document document, std::filesystem::path path, bool isModified) {
    live_ = std::make_unique<LiveView>(evaluator_, [this] {
        if (!hasNews_.exchange(true)) {
            QMetaObject::invokeMethod(this, &Session::takeNews, Qt::QueuedConnection);
        }
    });
    path_ = std::move(path);
    selection_ = {};
    holdFrame(std::nullopt);
    exportFolders.clear();
    exportsAll = true;
    document_.focus = document.focus;
    setDocument(withOrigin(std::move(document)));
    history_.clear();
    if (isModified) {
        history_.resetClean();
    } else {
        history_.setClean(); // Clearing an empty stack leaves its mark as it was.
    }
    Q_EMIT opened();
    Q_EMIT selectionChanged();
    Q_EMIT fileStateChanged();
    Q_EMIT worldChanged();
}

void Session::markSaved(std::filesystem::path path) {
    path_ = std::move(path);
    history_.setClean();
    Q_EMIT fileStateChanged();
}

void Session::takeNews() {
    hasNews_ = false;
    Q_EMIT newsArrived();
    if (const auto latest = world(); latest && latest != announced_ && !latest->isDraft) {
        announced_ = latest;
        Q_EMIT worldChanged();
    }
}

void Session::show() {
    isStopped_ = false;
    const Node* node = shown().find(runningId_);
    const bool isLive = running_ && node != nullptr && node->type->simulator;
    live_->setDocument(isLive ? setRun(shown(), runningId_, running_) : shown(),
                       draft_.has_value());
    Q_EMIT shownChanged();
    Q_EMIT newsArrived();
}

void Session::showRun(std::string id, std::shared_ptr<const SimulationCache> run) {
    runningId_ = std::move(id);
    if (std::exchange(running_, std::move(run)) != running_) {
        show();
    }
}

void Session::holdFrame(std::optional<HeldFrame> held) {
    held_ = std::move(held);
    Q_EMIT heldFrameChanged();
}

void Session::stopWork() {
    if (liveRun_->isRunning()) {
        liveRun_->pause();
    }
    isStopped_ = true;
    live_->cancel();
    Q_EMIT newsArrived();
}

void Session::setDocument(Document document) {
    document.focus = document_.focus;
    document_ = std::move(document);
    draft_.reset();
    map_.reset();
    files_.watch(document_);

    Selection kept = selection_;
    std::erase_if(kept.reaches, [&](int id) { return map().indexOf(id) < 0; });
    std::erase_if(kept.points, [&](Point point) { return !map().vertexNear(point, 1e-6); });
    std::erase_if(kept.obstacles, [&](int id) { return obstacleWithId(document_, id) == nullptr; });
    std::erase_if(kept.others.nodes,
                  [&](const std::string& id) { return document_.find(id) == nullptr; });
    std::erase_if(kept.others.structures, [&](Point position) {
        return std::ranges::count(map().network().structures, position, &Structure::position) == 0;
    });
    if (document_.find(kept.node) == nullptr) {
        kept.node.clear();
    }
    select(std::move(kept));
    show();
    Q_EMIT documentChanged();
}

std::optional<Document> Session::tryChange(const Change& change) {
    try {
        Document changed = change(document_);
        requireLockedNodesKept(document_, changed);
        return changed;
    } catch (const std::exception& error) {
        Q_EMIT refused(toQt(reasonOf(error)));
        return std::nullopt;
    }
}

void Session::push(const QString& title, Document document) {
    document = withOrigin(std::move(document));
    if (document == document_) {
        cancelPreview();
    } else {
        history_.push(new Step(title, *this, std::move(document)));
    }
}

bool Session::apply(const QString& title, const Change& change) {
    std::optional<Document> changed = tryChange(change);
    if (changed) {
        push(title, std::move(*changed));
    }
    return changed.has_value();
}

bool Session::preview(const Change& change) {
    std::optional<Document> changed = tryChange(change);
    if (!changed) {
        return false;
    }
    draft_ = std::move(changed);
    show();
    return true;
}

void Session::commitPreview(const QString& title) {
    if (draft_) {
        push(title, *draft_);
    }
}

void Session::cancelPreview() {
    if (std::exchange(draft_, std::nullopt)) {
        show();
    }
}

const NetworkMap& Session::map() const {
    return map_ ? *map_ : map_.emplace(riversOf(document_).network());
}

void Session::select(Selection selection) {
    if (selection != selection_) {
        selection_ = std::move(selection);
        if (held_ && held_->node != selection_.node) {
            holdFrame(std::nullopt);
        }
        if (selectedNode() != nullptr) {
            focusOn(selection_.node);
        }
        Q_EMIT selectionChanged();
    }
}

void Session::focusOn(const std::string& id) {
    const NodeType* type = document_.node(id).type;
    const Node* before = activeNode(document_, *type);
    document_ = withFocus(std::move(document_), id);
    if (activeNode(document_, *type) != before) {
        setDocument(document_);
    }
}

std::vector<int> Session::selectedReaches() const {
    std::vector<int> indices;
    for (const int id : selection_.reaches) {
        if (const int index = map().indexOf(id); index >= 0) {
            indices.push_back(index);
        }
    }
    return indices;
}

std::optional<ReachFlow> Session::flowOf(int id) const {
    const auto latest = world();
    const int own = map().indexOf(id);
    if (!latest || own < 0) {
        return std::nullopt;
    }
    const Hydraulics& hydraulics = *latest->water->hydraulics;
    const int index = indexAfterMerging(hydraulics.network, map().reach(own));
    return index < 0 ? std::nullopt : std::optional(hydraulics.flows[index]);
}

} // namespace thalweg
