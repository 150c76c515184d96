#include "writers/files.h"

#include "base/error.h"
#include "base/text.h"
#include "document/json_file.h"
#include "gis/raster_writer.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <QDirIterator>
#include <half.h>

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

/// Encodes in memory, since OpenEXR reports no error if a file's end fails to reach the disk.
template <typename Number>
std::string exrOf(std::span<const Raster> channels, Imf::PixelType type) {
    constexpr std::array names{"R", "G", "B", "A"};
    const Raster& first = channels.front();
    Imf::Header header(first.columns, first.rows);
    header.compression() = Imf::ZIP_COMPRESSION;
    header.zipCompressionLevel() = 1;
    std::vector<std::vector<Number>> planes;
    Imf::FrameBuffer buffer;
    for (const Raster& channel : channels) {
        const char* name = channels.size() == 1 ? "Y" : names.at(planes.size());
        planes.emplace_back(channel.values.begin(), channel.values.end());
        header.channels().insert(name, Imf::Channel(type));
        buffer.insert(name, Imf::Slice::Make(type, planes.back().data(), header.dataWindow()));
    }
    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header);
        file.setFrameBuffer(buffer);
        file.writePixels(first.rows);
    }
    return stream.str();
}

} // namespace

void writeImage(const std::filesystem::path& path, std::span<const Raster> channels,
                ImageFormat format) {
    if (holdsFloats(format)) {
        writeWhole(path, format == ImageFormat::ExrHalf ? exrOf<half>(channels, Imf::HALF)
                                                        : exrOf<float>(channels, Imf::FLOAT));
    } else {
        writePng(path, channels, format == ImageFormat::Png8 ? 8 : 16);
    }
}

void writeBytes(JobOutput& job, const std::string& name, QByteArrayView bytes) {
    writeWhole(job.path(name), bytes);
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
