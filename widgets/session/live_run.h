#pragma once

#include "geometry/segment.h"
#include "support/jobs.h"

#include <QString>

#include <memory>
#include <string>

namespace thalweg {

class Session;

/// A node's simulation, run in the background and shown as it goes. The document changes only when
/// the result is kept.
class LiveRun : public QObject {
    Q_OBJECT

public:
    explicit LiveRun(Session& session);

    /// Empty while there is no run.
    const std::string& nodeId() const { return id_; }
    bool isRunning() const { return order_ == Order::Run; }
    bool isBusy() const { return isWorking_; }
    const QString& status() const { return status_; }
    double fraction() const { return fraction_; }

    // These two drop the run of any other node.
    /// Until the node's length is reached or, if it has been, until it is paused. A run that has a
    /// natural pace goes on at that.
    void run(const std::string& id) { give(id, Order::Run); }
    void step(const std::string& id) { give(id, Order::Step); }

    void pause() { give(id_, Order::Show); }
    void keep() { give(id_, Order::Keep); }
    void reset();

Q_SIGNALS:
    void changed();

private:
    enum class Order { Rest, Show, Step, Run, Keep };
    struct Work;
    struct Report;

    void give(const std::string& id, Order order);
    void follow();
    void startWork();
    void take(const Report& report);

    Session& session_;
    std::string id_;
    Order order_ = Order::Rest;
    bool isWorking_ = false;
    QString status_;
    double fraction_ = 0;
    std::shared_ptr<Work> work_;
    LatestJob job_;
};

void selectAndRun(Session& session, const std::string& id);

/// Puts a waterfall along a line as one undo step, selects it and runs it. With no id, it is new.
void startFall(Session& session, const Segment& line, std::string id = {});

} // namespace thalweg
