#include "commands.h"

#include "base/cancellation.h"
#include "base/error.h"
#include "base/parallel.h"
#include "evaluator/worker.h"
#include "qt_gpu/qt_device.h"
#include "sources/process.h"

#include <QGuiApplication>
#include <QLoggingCategory>

#include <csignal>

namespace {

using namespace thalweg;

std::atomic<bool> interrupted = false;

/// The first signal asks the work to stop; a second one ends the program at once.
extern "C" void onSignal(int number) {
    interrupted = true;
    std::signal(number, SIG_DFL);
}

void runOnWorker(const Arguments& arguments) {
    std::signal(SIGINT, onSignal);
    std::signal(SIGTERM, onSignal);
    Worker worker;
    std::future<void> done = worker.submit([&](const std::stop_token& stop) {
        withThreads(arguments.sources.threads, [&] { runCommand(arguments, stop); });
    });
    while (done.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
        QCoreApplication::processEvents();
        if (interrupted) {
            worker.cancel();
        }
    }
    done.get();
}

int run(int count, char** words) {
    const auto parsed = parseArguments(count, words);
    if (const int* status = std::get_if<int>(&parsed)) {
        return *status;
    }
    int qtArgumentCount = 1;
    std::optional<QGuiApplication> application;
    std::optional<QtGlDevice> device;
    if (!hasEgl) {
        // The command line shows nothing, so what Qt finds wrong with a monitor is of no interest.
        QLoggingCategory::setFilterRules("qt.qpa.screen=false");
        application.emplace(qtArgumentCount, words);
        device.emplace();
    }
    runOnWorker(std::get<Arguments>(parsed));
    return exitDone;
}

} // namespace

int main(int count, char** words) {
    prepareProcess();
    return statusOf("thalweg", [&] { return run(count, words); });
}
