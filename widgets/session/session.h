#pragma once

#include "editing/hand_edit.h"
#include "preview/live_view.h"
#include "session/file_watcher.h"
#include "session/held_frame.h"
#include "session/network_map.h"

#include <QMap>
#include <QObject>
#include <QUndoStack>

#include "project/items.h"

#include <set>

namespace thalweg {

class LiveRun;

struct Selection {
    std::set<int> reaches;  ///< Their ids.
    std::set<Point> points; ///< Vertices of those reaches.
    std::optional<Point> shore;
    std::string node;
    std::set<int> obstacles;        ///< Their ids.
    std::optional<Point> structure; ///< Its position.
    /// Any further lakes, structures and nodes, which the inspector does not show.
    Items others;

    friend bool operator==(const Selection&, const Selection&) = default;
};

/// Gives the changed document, or throws an `Error` that says why it cannot.
using Change = std::function<Document(Document)>;

Change changeOf(HandEdit edit);

/// The open project: its document, history and selection, and the workers that show it.
class Session : public QObject {
    Q_OBJECT

public:
    Session();
    ~Session() override;

    /// `path` is empty for a project that has never been saved.
    void open(Document document, std::filesystem::path path, bool isModified);
    void markSaved(std::filesystem::path path);

    const Document& document() const { return document_; }
    /// With the drag that is under way, if there is one.
    const Document& shown() const { return draft_ ? *draft_ : document_; }
    bool isPreviewing() const { return draft_.has_value(); }
    const std::filesystem::path& path() const { return path_; }
    bool isModified() const { return !history_.isClean(); }
    QUndoStack& history() { return history_; }

    /// One undo step. If the change throws, `refused` is emitted and it returns false.
    bool apply(const QString& title, const Change& change);

    /// Shows a change of `document`. If it throws, the last one that did not stays on show.
    bool preview(const Change& change);
    void commitPreview(const QString& title);
    void cancelPreview();

    /// Of the document's rivers.
    const NetworkMap& map() const;

    const Selection& selection() const { return selection_; }
    /// Tools go on editing a selected node until another of its type is selected.
    void select(Selection selection);
    /// Null if none is selected.
    const Node* selectedNode() const { return document_.find(selection_.node); }
    /// The selected reaches' positions in the network.
    std::vector<int> selectedReaches() const;

    LiveView& live() const { return *live_; }
    std::shared_ptr<const Frame> frame() const { return live_->frame(); }
    /// It may be of an earlier document, and is null at first.
    std::shared_ptr<const World> world() const { return frame()->world; }
    const std::shared_ptr<Evaluator>& evaluator() const { return evaluator_; }

    /// Discharge and size of the reach with an id, as they were last worked out.
    std::optional<ReachFlow> flowOf(int id) const;
    /// The same for the reach at a position in the network.
    std::optional<ReachFlow> flowAt(int index) const { return flowOf(map().reach(index).id); }

    LiveRun& liveRun() const { return *liveRun_; }
    /// Shows a moment of a run in place of what a node has kept. Null ends that.
    void showRun(std::string id, std::shared_ptr<const SimulationCache> run);

    const std::optional<HeldFrame>& heldFrame() const { return held_; }
    void holdFrame(std::optional<HeldFrame> held);

    void stopWork();
    void resumeWork() { show(); }
    bool isStopped() const { return isStopped_; }

    // These are of the exports since the project was opened.
    QMap<QString, QString> exportFolders;
    bool exportsAll = true; ///< Whether the last one baked every export node.

Q_SIGNALS:
    void opened();
    void documentChanged();
    /// Another program has saved a file that the document reads.
    void inputsChanged();
    void shownChanged();
    void selectionChanged();
    /// The path or the modified mark.
    void fileStateChanged();
    /// The frame or the workers' progress.
    void newsArrived();
    /// A new world that is not one step of a drag.
    void worldChanged();
    void refused(const QString& reason);
    void heldFrameChanged();

private:
    class Step;

    void setDocument(Document document);
    void focusOn(const std::string& id);
    void show();
    void push(const QString& title, Document document);
    std::optional<Document> tryChange(const Change& change);
    void takeNews();

    Document document_;
    std::optional<Document> draft_;
    std::filesystem::path path_;

    QUndoStack history_;
    Selection selection_;
    mutable std::optional<NetworkMap> map_;
    bool isStopped_ = false;

    std::shared_ptr<Evaluator> evaluator_;
    std::shared_ptr<const World> announced_;
    std::atomic<bool> hasNews_ = false;
    std::unique_ptr<LiveView> live_;
    std::optional<HeldFrame> held_;
    std::string runningId_;
    std::shared_ptr<const SimulationCache> running_;
    std::unique_ptr<LiveRun> liveRun_;
    FileWatcher files_{[this] {
        show();
        Q_EMIT inputsChanged();
    }};
};

} // namespace thalweg
