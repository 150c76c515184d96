#include "session/file_watcher.h"

#include "evaluator/evaluator.h"
#include "nodes/node_types.h"
#include "support/qt_text.h"

namespace thalweg {
namespace {

/// The rivers are in the document, and their files are read only by a re-import.
std::vector<const Node*> readersIn(const Document& document) {
    std::vector<const Node*> readers;
    for (const Node& node : document.nodes) {
        if (node.type != &riversNode() && keyOfFiles(node) != 0) {
            readers.push_back(&node);
        }
    }
    return readers;
}

Key stampsOf(const Document& document) {
    Key key = 0;
    for (const Node* node : readersIn(document)) {
        key += keyOfFiles(*node);
    }
    return key;
}

} // namespace

FileWatcher::FileWatcher(std::function<void()> onChange) : onChange_(std::move(onChange)) {
    // A file is read only once its writer has paused.
    constexpr int pauseMilliseconds = 400;
    pause_.setSingleShot(true);
    pause_.setInterval(pauseMilliseconds);
    QObject::connect(&watcher_, &QFileSystemWatcher::fileChanged, &pause_,
                     qOverload<>(&QTimer::start));
    QObject::connect(&watcher_, &QFileSystemWatcher::directoryChanged, &pause_,
                     qOverload<>(&QTimer::start));
    QObject::connect(&pause_, &QTimer::timeout, &watcher_, [this] { check(); });
}

void FileWatcher::watch(const Document& document) {
    document_ = document;
    if (const Key stamps = stampsOf(document_); std::exchange(stamps_, stamps) != stamps) {
        renewWatches();
    }
}

void FileWatcher::check() {
    renewWatches();
    if (const Key stamps = stampsOf(document_); std::exchange(stamps_, stamps) != stamps) {
        onChange_();
    }
}

// Many programs save by putting a new file in the place of the old, which only its folder shows.
void FileWatcher::renewWatches() {
    QStringList wanted;
    for (const Node* node : readersIn(document_)) {
        for (const auto& [name, value] : node->parameters) {
            for (const auto& file :
                 std::holds_alternative<Paths>(value) ? std::get<Paths>(value) : Paths()) {
                wanted << pathText(file) << pathText(file.parent_path());
            }
        }
    }
    wanted.removeDuplicates();
    if (const QStringList old = watcher_.files() + watcher_.directories(); !old.empty()) {
        watcher_.removePaths(old);
    }
    if (!wanted.empty()) {
        watcher_.addPaths(wanted);
    }
}

} // namespace thalweg
