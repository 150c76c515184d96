#include "arguments.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "import/import.h"
#include "qt_gpu/qt_device.h"
#include "scene/offscreen_engine.h"
#include "sources/changes.h"
#include "sources/process.h"
#include "support/jobs.h"
#include "support/qt_text.h"
#include "support/theme.h"
#include "window/main_window.h"

#include <QApplication>
#include <QSaveFile>
#include <QTimer>

namespace {

using namespace thalweg;

/// Qt would abort.
void requireDisplay() {
#ifdef Q_OS_LINUX
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                            qEnvironmentVariableIsEmpty)) {
        throw Error("There is no display. For --render, put `xvfb-run -a` before the command. "
                    "The `thalweg` command imports and bakes without one.");
    }
#endif
}

void writePicture(const StudioArguments& arguments) {
    const Document document = withChanges(openSources(arguments.sources), arguments.sources,
                                          {.runsWhatIsMissing = true, .needsRivers = true});
    const QImage image = renderStill(document, arguments.shot);
    QSaveFile file(pathText(arguments.picture));
    if (!file.open(QIODevice::WriteOnly) || !image.save(&file, "PNG") || !file.flush() ||
        !file.commit()) {
        throw Error("Cannot write {}: {}.", toText(arguments.picture),
                    file.errorString().toStdString());
    }
    fmt::print("Wrote {}\n", toText(arguments.picture));
}

void openInWindow(MainWindow& window, const Sources& sources) {
    Document opened;
    Document changed;
    const Paths& files = sources.import.files;
    bool isImportRefused = false;
    const auto work = [&](const JobContext& job) {
        try {
            opened = openSources(sources);
        } catch (const Error&) {
            isImportRefused = !files.empty() && std::ranges::none_of(files, isProject);
            throw;
        }
        const RunObserver observer{[&](const Node&, double fraction) {
            job.reportFraction(fraction);
        }};
        changed = withChanges(opened, sources, {.observer = observer, .stop = job.stop});
    };
    if (!tryModal(&window, "Opening", work)) {
        // The dialog has the cures, such as a map to crop on.
        if (isImportRefused) {
            window.exchange().importNew({sources.import});
        }
        return;
    }
    const bool isSaved = !files.empty() && isProject(files.front());
    const bool isAsSaved =
        isSaved && files.size() == 1 && changed == opened && sources.import.dem == DemSettings();
    window.project().adopt(changed, isSaved ? files.front() : "", !isAsSaved);
}

int edit(const Sources& sources) {
    MainWindow window;
    window.show();
    QTimer::singleShot(0, &window, [&] {
        const bool isRecovered = window.project().offerRecovery();
        if (!sources.empty() && isRecovered) {
            window.viewport().showNews("This is the recovered work, not the files that you named.");
        } else if (!sources.empty()) {
            openInWindow(window, sources);
        }
    });
    return QApplication::exec();
}

int run(int count, char** words) {
    const auto parsed = parseStudioArguments(count, words);
    if (const int* status = std::get_if<int>(&parsed)) {
        return *status;
    }
    const auto& arguments = std::get<StudioArguments>(parsed);
    requireDisplay();
    prepareOpenGl();
    int qtArgumentCount = 1;
    const QApplication application(qtArgumentCount, words);
    QApplication::setOrganizationName("Thalweg");
    QApplication::setApplicationName("Thalweg");
    QApplication::setApplicationVersion(THALWEG_VERSION);
    applyTheme();
    const auto device = hasEgl ? nullptr : std::make_unique<QtGlDevice>();
    limitThreadsEverywhere(arguments.sources.threads);
    if (arguments.picture.empty()) {
        return edit(arguments.sources);
    }
    writePicture(arguments);
    return exitDone;
}

} // namespace

int main(int count, char** words) {
    prepareProcess();
    return statusOf("thalweg-studio", [&] { return run(count, words); });
}
