#include "document/work_folder.h"

#include "base/text.h"
#include "document/json_file.h"

#include <QDir>
#include <QFile>
#include <QStandardPaths>

#include <fmt/format.h>

namespace thalweg {
namespace {

constexpr int keptFolders = 8;

std::string checksumOf(std::string_view bytes) {
    return fmt::format("{:016x}", hashOf(bytes));
}

} // namespace

WorkFolder::WorkFolder(Key key) {
    const QDir all =
        QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/thalweg/bakes";
    path_ = all.filesystemPath() / fmt::format("{:016x}", hashOf(key, THALWEG_VERSION));
    for (const QFileInfo& old :
         all.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time).mid(keptFolders)) {
        if (old.filesystemFilePath() != path_) {
            QDir(old.filePath()).removeRecursively();
        }
    }
}

std::optional<double> WorkFolder::freeBytes() const {
    std::error_code failure;
    std::filesystem::create_directories(path_.parent_path(), failure);
    const std::uintmax_t bytes = std::filesystem::space(path_.parent_path(), failure).available;
    return failure ? std::nullopt : std::optional(static_cast<double>(bytes));
}

void WorkFolder::put(const std::string& name, const std::string& bytes) const {
    std::error_code reportedByTheWrite;
    std::filesystem::create_directories(path_, reportedByTheWrite);
    writeTextFile(checksumOf(bytes) + bytes, path_ / name);
}

std::optional<std::string> WorkFolder::get(const std::string& name) const {
    QFile file(path_ / name);
    if (!file.open(QIODevice::ReadOnly)) {
        return std::nullopt;
    }
    const std::string checksum = file.read(std::ssize(checksumOf({}))).toStdString();
    std::string bytes = file.readAll().toStdString();
    return checksum == checksumOf(bytes) ? std::optional(std::move(bytes)) : std::nullopt;
}

} // namespace thalweg
