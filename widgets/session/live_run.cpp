#include "session/live_run.h"

#include "evaluator/runs.h"
#include "project/guide_edits.h"
#include "session/session.h"
#include "support/qt_text.h"

#include <QElapsedTimer>
#include <fmt/core.h>
#include <thread>

namespace thalweg {

struct LiveRun::Report {
    std::shared_ptr<const SimulationCache> run; ///< May be null.
    QString status;
    double fraction = 0;
    bool hasArrived = false;
};

/// One job at a time has it.
struct LiveRun::Work {
    Report carryOut(Order order, const NodeContext& context, bool wantsPicture) {
        if (!run || !run->suits(context)) {
            run.reset();
            // The inputs of a paused run have changed, and it is not started again unasked.
            if (order != Order::Run && order != Order::Step) {
                return {};
            }
            run = std::make_unique<Run>(context);
            // It may start at its full length, from frames that an earlier run has left on disk.
            isAimed = runStateOf(context) != RunState::Current;
        }
        const int left = run->stepsLeft(context.node);
        // A length that is lowered to less than has been done ends the run, as reaching it does.
        isAimed = order == Order::Run && (isAimed || left > 0);
        if (order == Order::Step) {
            run->simulation().advance(1, context.stop);
        } else if (order == Order::Run && left <= 0 && isPaced()) {
            runInRealTime(context.stop);
        } else if (order == Order::Run && (left > 0 || !isAimed)) {
            runForAMoment(left > 0 ? std::min(left, batch) : batch, context.stop);
        }
        Report report = reportOn(context.node);
        report.hasArrived = isAimed && run->stepsLeft(context.node) <= 0 && !isPaced();
        isAimed = isAimed && !report.hasArrived;
        if (order == Order::Keep) {
            report.run = run->result(context.stop);
        } else if (wantsPicture || order != Order::Run || report.hasArrived) {
            report.run = run->snapshot();
        }
        return report;
    }

    bool isPaced() const { return run->simulation().secondsPerStep() > 0; }

    /// Takes the steps that are due, or waits a little for the next.
    void runInRealTime(const std::stop_token& stop) {
        constexpr double longestStepSeconds = 0.25;
        const double step = std::min(run->simulation().secondsPerStep(), longestStepSeconds);
        const double wait = sinceStep.isValid() ? step - 1e-3 * sinceStep.elapsed() : 0;
        std::this_thread::sleep_for(std::chrono::duration<double>(wait));
        sinceStep.start();
        runForAMoment(std::clamp(static_cast<int>(1 - wait / step), 1, batch), stop);
    }

    void runForAMoment(int steps, const std::stop_token& stop) {
        constexpr double momentSeconds = 0.08;
        QElapsedTimer timer;
        timer.start();
        run->simulation().advance(steps, stop);
        const double fitting =
            steps * momentSeconds / (1e-9 * static_cast<double>(timer.nsecsElapsed() + 1));
        batch = static_cast<int>(std::clamp(fitting, 1.0, 2.0 * batch));
    }

    Report reportOn(const Node& node) const {
        const Simulation& simulation = run->simulation();
        const std::string& length = node.type->simulator->lengthParameter;
        const double wanted = node.get<double>(length);
        const bool isPlanned = simulation.lengthDone() < wanted && !simulation.plan().empty();
        return {.status = toQt(fmt::format("{:.0f} of {:.0f} {}, not kept yet. {}. {}",
                                           simulation.lengthDone(), wanted, length,
                                           isPlanned ? simulation.plan() : simulation.description(),
                                           simulation.warning()))
                              .trimmed(),
                .fraction = std::min(1.0, simulation.lengthDone() / wanted)};
    }

    std::shared_ptr<Evaluator> evaluator;
    std::unique_ptr<Run> run;
    int batch = 1;
    bool isAimed = false; ///< It is running towards the node's length, and not on beyond it.
    QElapsedTimer sinceStep;
};

LiveRun::LiveRun(Session& session)
    : session_(session), job_([this](const QString& reason) {
          reset();
          Q_EMIT session_.refused(reason);
      }) {
    connect(&session, &Session::opened, this, &LiveRun::reset);
    connect(&session, &Session::documentChanged, this, &LiveRun::follow);
}

void LiveRun::reset() {
    job_.cancel();
    id_.clear();
    order_ = Order::Rest;
    isWorking_ = false;
    work_.reset();
    fraction_ = 0;
    status_.clear();
    session_.showRun({}, nullptr);
    Q_EMIT changed();
}

void LiveRun::follow() {
    const Node* node = session_.document().find(id_);
    if (node != nullptr && node->type->simulator && !node->isBypassed) {
        give(id_, order_ == Order::Rest ? Order::Show : order_);
    } else if (!id_.empty()) {
        reset();
    }
}

void LiveRun::give(const std::string& id, Order order) {
    if (id.empty()) {
        return;
    }
    if (id != id_) {
        reset();
        id_ = id;
        status_ = "Starting…";
        work_ = std::make_shared<Work>(session_.evaluator());
    }
    order_ = order;
    if (!isWorking_) {
        startWork();
    }
    Q_EMIT changed();
}

void LiveRun::startWork() {
    isWorking_ = true;
    // The view would only fall behind if it were given more than it can draw.
    const bool wantsPicture = !session_.live().progress().isBusy();
    job_.start([this, wantsPicture, work = work_, id = id_, document = session_.document(),
                order = std::exchange(order_, isRunning() ? Order::Run : Order::Rest)](
                   const std::stop_token& stop) {
        const NodeContext context = work->evaluator->contextOf(document, document.node(id), stop);
        return [this, report = work->carryOut(order, context, wantsPicture)] {
            take(report);
        };
    });
}

void LiveRun::take(const Report& report) {
    isWorking_ = false;
    const std::string id = id_;
    if (report.status.isEmpty() || (report.run && !report.run->isLive)) {
        reset();
        if (report.run) {
            session_.apply(
                "Keep the run of “" + toQt(session_.document().node(id).title()) + "”",
                [&](Document document) { return withRun(std::move(document), id, report.run); });
        }
        return;
    }
    status_ = report.status;
    fraction_ = report.fraction;
    if (report.run) {
        session_.showRun(id, report.run);
    }
    if (report.hasArrived && isRunning()) {
        order_ = Order::Rest;
    }
    if (order_ != Order::Rest) {
        startWork();
    }
    Q_EMIT changed();
}

void selectAndRun(Session& session, const std::string& id) {
    session.select({.node = id});
    session.liveRun().run(id);
}

void startFall(Session& session, const Segment& line, std::string id) {
    if (session.apply("Place a waterfall", [&](Document document) {
            return withFallAlong(std::move(document), line, id);
        })) {
        selectAndRun(session, id);
    }
}

} // namespace thalweg
