#pragma once

#include <QFutureWatcher>
#include <QObject>
#include <QPromise>
#include <QThreadPool>

#include <functional>
#include <stop_token>

namespace thalweg {

struct JobContext {
    std::stop_token stop;
    std::function<void(double)> reportFraction;
};

/// Does slow work on another thread while the window keeps drawing, and shows a progress dialog if
/// it lasts. Shows what the work throws. Returns false if it failed or the user stopped it.
bool tryModal(QWidget* parent, const QString& title,
              const std::function<void(const JobContext&)>& work);

void showError(QWidget* parent, const QString& title, const QString& message);

/// Background work of which only the latest is wanted.
class LatestJob : public QObject {
public:
    /// What the work returns is then called on this object's thread.
    using Delivery = std::function<void()>;
    using Work = std::function<Delivery(const std::stop_token&)>;

    explicit LatestJob(std::function<void(const QString&)> onError);
    ~LatestJob() override { cancel(); }

    /// The work may outlive this object, so it must own all that it reads.
    void start(Work work);
    void cancel() { std::exchange(stop_, {}).request_stop(); }

private:
    std::function<void(const QString&)> onError_;
    std::stop_source stop_;
};

} // namespace thalweg
