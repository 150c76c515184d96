#include "support/jobs.h"

#include "base/cancellation.h"
#include "base/reason.h"
#include "support/qt_text.h"

#include <QEventLoop>
#include <QMessageBox>
#include <QProgressBar>
#include <QProgressDialog>
#include <QPushButton>
#include <QTimer>

#include <atomic>
#include <future>
#include <thread>

namespace thalweg {
namespace {

constexpr int quietMilliseconds = 300;
constexpr int progressSteps = 1000;

/// Throws what the work threw: `Cancelled`, if the user stopped it.
void runModal(QWidget* parent, const QString& title,
              const std::function<void(const JobContext&)>& work) {
    std::stop_source stop;
    std::atomic<double> fraction = 0;
    const JobContext context{stop.get_token(), [&](double done) {
                                 fraction = done;
                             }};
    QEventLoop loop;
    std::packaged_task task([&] { work(context); });
    std::future<void> outcome = task.get_future();
    const std::jthread thread([&] {
        task();
        QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection);
    });

    // Until a dialog blocks the window, the user's input waits.
    QTimer::singleShot(quietMilliseconds, &loop, &QEventLoop::quit);
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    const auto isDone = [&] {
        return outcome.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    };
    if (!isDone()) {
        QProgressDialog dialog(title + "…", "Cancel", 0, 0, parent);
        dialog.setWindowTitle(title);
        dialog.setWindowModality(Qt::ApplicationModal);
        dialog.setMinimumWidth(360);
        // The Enter that began the work, if it is held or pressed again, must not cancel it.
        dialog.findChild<QPushButton*>()->setAutoDefault(false);
        QObject::connect(&dialog, &QProgressDialog::canceled, [&] { stop.request_stop(); });
        QTimer timer;
        timer.callOnTimeout([&] {
            auto* bar = dialog.findChild<QProgressBar*>();
            bar->setMaximum(fraction > 0 ? progressSteps : 0);
            bar->setValue(static_cast<int>(fraction * progressSteps));
        });
        timer.start(100);
        dialog.show();
        while (!isDone()) {
            loop.exec(stop.stop_requested() ? QEventLoop::ExcludeUserInputEvents
                                            : QEventLoop::AllEvents);
        }
    }
    outcome.get();
}

} // namespace

bool tryModal(QWidget* parent, const QString& title,
              const std::function<void(const JobContext&)>& work) {
    try {
        runModal(parent, title, work);
        return true;
    } catch (const Cancelled&) {
        return false;
    } catch (const std::exception& error) {
        showError(parent, title + " failed", toQt(reasonOf(error)));
        return false;
    }
}

void showError(QWidget* parent, const QString& title, const QString& message) {
    QMessageBox box(QMessageBox::Warning, title, inFormTerms(message), QMessageBox::Ok, parent);
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

LatestJob::LatestJob(std::function<void(const QString&)> onError) : onError_(std::move(onError)) {}

void LatestJob::start(Work work) {
    cancel();
    const std::stop_token stop = stop_.get_token();
    auto promise = std::make_shared<QPromise<Delivery>>();
    auto* watcher = new QFutureWatcher<Delivery>(this);
    connect(watcher, &QFutureWatcherBase::finished, this, [watcher, stop] {
        watcher->deleteLater();
        if (!stop.stop_requested()) {
            watcher->result()();
        }
    });
    watcher->setFuture(promise->future());
    // Qt3D draws with the global pool, and would wait for a long job there.
    static QThreadPool pool;
    pool.start([promise, stop, job = std::move(work), fail = onError_] {
        promise->start();
        try {
            throwIfStopped(stop);
            promise->addResult(job(stop));
        } catch (const std::exception& error) {
            promise->addResult(
                Delivery([fail, message = toQt(reasonOf(error))] { fail(message); }));
        }
        promise->finish();
    });
}

} // namespace thalweg
