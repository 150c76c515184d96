#include "gis/exr_writer.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <half.h>

namespace thalweg {
namespace {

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

std::string encodeExr(std::span<const Raster> channels, int bits) {
    return bits == 16 ? exrOf<half>(channels, Imf::HALF) : exrOf<float>(channels, Imf::FLOAT);
}

} // namespace thalweg
