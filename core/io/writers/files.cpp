#include "writers/files.h"

#include "base/error.h"
#include "base/text.h"
#include "document/json_file.h"
#include "gis/exr_writer.h"
#include "gis/png_writer.h"
#include "gis/raster_writer.h"

#include <QDirIterator>

#include <bit>

namespace thalweg {
namespace {

static_assert(std::endian::native == std::endian::little);

void writeWhole(const std::filesystem::path& path, QByteArrayView bytes) {
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) ||
        file.write(bytes.data(), bytes.size()) != bytes.size() || !file.flush()) {
        throw Error("{}: cannot be written. Check that the disk has room.",
                    toText(path.filename()));
    }
}

} // namespace

QByteArray encodeImage(std::span<const Raster> channels, ImageFormat format) {
    return QByteArray::fromStdString(
        holdsFloats(format) ? encodeExr(channels, format == ImageFormat::ExrHalf ? 16 : 32)
                            : encodePng(channels, format == ImageFormat::Png8 ? 8 : 16));
}

void writeImage(const std::filesystem::path& path, std::span<const Raster> channels,
                ImageFormat format) {
    writeWhole(path, encodeImage(channels, format));
}

void writeBytes(JobOutput& job, const std::string& name, QByteArrayView bytes, Key key) {
    writeWhole(job.path(name, key), bytes);
}

void writeJson(JobOutput& job, const std::string& name, const Json& json) {
    writeWhole(job.path(name), formatJson(json));
}

QByteArray readBack(const std::filesystem::path& path) {
    QFile file(path);
    file.open(QIODevice::ReadOnly);
    return file.readAll();
}

std::string filledIn(const std::string& resource, const Fillings& fillings) {
    QFile file(QString::fromStdString(resource));
    if (!file.open(QIODevice::ReadOnly)) {
        throw Error("The preset lacks its file {}. Install Thalweg again.", resource);
    }
    QByteArray text = file.readAll();
    for (const auto& [name, filling] : fillings) {
        text.replace(QByteArray::fromStdString("@" + name + "@"),
                     QByteArray::fromStdString(filling));
    }
    return text.toStdString();
}

void writeTemplates(JobOutput& job, const std::string& folder, const Fillings& fillings) {
    const QDir root(QString::fromStdString(folder));
    for (QDirIterator files(root.path(), QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        const QString file = files.next();
        writeWhole(job.path(root.relativeFilePath(file).toStdString()),
                   filledIn(file.toStdString(), fillings));
    }
}

} // namespace thalweg
