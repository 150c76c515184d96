#include "panels/run_panel.h"

#include "document/simulation_cache.h"
#include "evaluator/runs.h"
#include "nodes/node_types.h"
#include "panels/node_commands.h"
#include "session/live_run.h"
#include "support/qt_text.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QVBoxLayout>
#include <fmt/core.h>

namespace thalweg {
namespace {

constexpr int runBarSteps = 1000;

QPushButton* runButton(const QString& text, const QString& tip, QLayout& row) {
    auto* button = new QPushButton(text);
    button->setObjectName(text);
    button->setToolTip(plainTip(tip));
    button->setFocusPolicy(Qt::TabFocus);
    button->setMinimumWidth(40);
    row.addWidget(button);
    return button;
}

} // namespace

RunPanel::RunPanel(Session& session)
    : session_(session),
      controls_(new QWidget),
      progress_(new QProgressBar),
      status_(plainLabel({}, "dim")),
      scrubber_(new FrameScrubber(session)) {
    auto* column = new QVBoxLayout(this);
    auto* row = new QHBoxLayout(controls_);
    column->setContentsMargins({});
    row->setContentsMargins({});
    run_ = runButton("Run", "Runs the simulation in the view. The project does not change.", *row);
    step_ = runButton("Step", "Advances the simulation by one step.", *row);
    reset_ = runButton("Reset", "Discards this run, and shows the project without it.", *row);
    keep_ = runButton("Keep", "Stores the result so far in the project. You can undo this.", *row);
    copy_ = runButton("Copy into the rivers",
                      "Replaces the project's rivers with the ones found here, then reapplies your "
                      "edits to them.",
                      *column);
    progress_->setMaximum(runBarSteps);
    progress_->setTextVisible(false);
    progress_->setFixedHeight(6);
    status_->setObjectName("run status");
    for (QWidget* part :
         std::initializer_list<QWidget*>{controls_, progress_, status_, scrubber_}) {
        column->addWidget(part);
    }

    LiveRun& live = session.liveRun();
    connect(run_, &QPushButton::clicked, this, [&] {
        const std::string& id = session.selection().node;
        live.isRunning() && live.nodeId() == id ? live.pause() : live.run(id);
    });
    connect(step_, &QPushButton::clicked, this, [&] { live.step(session.selection().node); });
    connect(reset_, &QPushButton::clicked, &live, &LiveRun::reset);
    connect(keep_, &QPushButton::clicked, &live, &LiveRun::keep);
    connect(copy_, &QPushButton::clicked, this, [&, this] { findRivers(session, this); });
    connect(&live, &LiveRun::changed, this, &RunPanel::refresh);
    for (const auto signal :
         {&Session::selectionChanged, &Session::documentChanged, &Session::worldChanged}) {
        connect(&session, signal, this, &RunPanel::refresh);
    }
    refresh();
}

QString RunPanel::keptStatus(const Node& node) const {
    if (!node.run || node.run->isLost()) {
        return node.run ? "The file that holds this node's kept run is missing. Run it again."
                        : "No run has been kept yet.";
    }
    const auto world = session_.world();
    const bool isStale = world && reportsStaleRun(world->water->problems, node.id);
    return toQt(fmt::format("{:.0f} {} are kept{}.",
                            node.run->frames.empty() ? node.run->length
                                                     : static_cast<double>(node.run->frames.size()),
                            node.type->simulator->lengthParameter,
                            isStale ? ", from before its inputs or settings changed" : ""));
}

void RunPanel::refresh() {
    const Node* node = session_.selectedNode();
    const bool isRun = node != nullptr && node->type->simulator;
    const bool isCopied = node != nullptr && node->type == &extractNode();
    setHidden(!isRun && !isCopied);
    copy_->setVisible(isCopied);
    for (QWidget* part : std::initializer_list<QWidget*>{controls_, progress_, status_}) {
        part->setVisible(isRun);
    }
    if (isRun) {
        const LiveRun& live = session_.liveRun();
        const bool isLive = live.nodeId() == node->id;
        controls_->setEnabled(!node->isBypassed);
        run_->setText(isLive && live.isRunning() ? "Pause" : "Run");
        reset_->setEnabled(isLive);
        keep_->setEnabled(isLive);
        progress_->setValue(isLive ? static_cast<int>(live.fraction() * runBarSteps) : 0);
        status_->setText(isLive ? live.status() : keptStatus(*node));
    }
}

} // namespace thalweg
