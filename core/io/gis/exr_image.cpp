#include "gis/exr_image.h"

#include "base/error.h"
#include "base/text.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>

namespace thalweg {
namespace {

std::string heightChannelOf(const Imf::ChannelList& channels) {
    for (const char* name : {"Y", "R", "Z"}) {
        if (channels.findChannel(name) != nullptr) {
            return name;
        }
    }
    return channels.begin().name();
}

class ExrBand : public GDALRasterBand {
public:
    explicit ExrBand(const std::string& path)
        : file_(path.c_str()), channel_(heightChannelOf(file_.header().channels())) {
        eDataType = GDT_Float32;
        nBlockXSize = extent().size().x + 1;
        nBlockYSize = 1;
    }

    Imath::Box2i extent() const { return file_.header().dataWindow(); }

protected:
    CPLErr IReadBlock(int /*column*/, int row, void* pixels) override {
        const Imath::V2i start = extent().min + Imath::V2i(0, row);
        try {
            Imf::FrameBuffer buffer;
            buffer.insert(channel_, Imf::Slice::Make(Imf::FLOAT, pixels, start, nBlockXSize, 1));
            file_.setFrameBuffer(buffer);
            file_.readPixels(start.y);
            return CE_None;
        } catch (const std::exception& error) {
            CPLError(CE_Failure, CPLE_FileIO, "%s", error.what());
            return CE_Failure;
        }
    }

private:
    Imf::InputFile file_;
    std::string channel_;
};

class ExrDataset : public GDALDataset {
public:
    explicit ExrDataset(std::unique_ptr<ExrBand> band) {
        nRasterXSize = band->extent().size().x + 1;
        nRasterYSize = band->extent().size().y + 1;
        SetBand(1, band.release());
    }
};

} // namespace

GDALDatasetUniquePtr openExr(const std::string& path, const std::string& name) {
    startGdal();
    try {
        return GDALDatasetUniquePtr(new ExrDataset(std::make_unique<ExrBand>(path)));
    } catch (const std::exception& error) {
        throw Error("{}: cannot be read as OpenEXR. {} Export it again.", name,
                    printable(error.what()));
    }
}

} // namespace thalweg
