#pragma once

#include "document/document.h"

#include <QFileSystemWatcher>
#include <QTimer>
#include <functional>

namespace thalweg {

/// Tells when another program has saved a file that a document reads as it is evaluated.
class FileWatcher {
public:
    explicit FileWatcher(std::function<void()> onChange);

    void watch(const Document& document);

private:
    void check();
    void renewWatches();

    std::function<void()> onChange_;
    QFileSystemWatcher watcher_;
    QTimer pause_;
    Document document_;
    Key stamps_ = 0;
};

} // namespace thalweg
