#include "document/scratch_folder.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"

#include <QDir>
#include <QUuid>

namespace thalweg {
namespace {

const QString scratchPrefix = ".thalweg-scratch-";

void removeAbandonedScratch(const QDir& parent) {
    for (const QFileInfo& lockFile :
         parent.entryInfoList({scratchPrefix + "?*.lock"}, QDir::Files | QDir::Hidden)) {
        std::filesystem::path path = lockFile.filesystemFilePath();
        if (const FileLock lock(path); lock.isHeld()) {
            std::error_code leftForNextTime;
            std::filesystem::remove_all(path.replace_extension(), leftForNextTime);
        }
    }
}

} // namespace

ScratchFolder::ScratchFolder(const std::filesystem::path& output)
    : path_(absolutePath(output).parent_path() /
            (scratchPrefix + QUuid::createUuid().toString(QUuid::Id128)).toStdString()),
      lock_(std::filesystem::path(path_) += ".lock") {
    if (std::error_code failure;
        !lock_.isHeld() || !std::filesystem::create_directory(path_, failure)) {
        throw Error("{}: cannot be written. Check that its folder exists and is writable.",
                    toText(output));
    }
    removeAbandonedScratch(path_.parent_path());
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

} // namespace thalweg
