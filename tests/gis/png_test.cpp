#include "base/random.h"
#include "gis/gdal_support.h"
#include "gis/png_writer.h"
#include "support/checks.h"
#include "support/files.h"

using namespace thalweg;

class PngTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void libpngReadsBackEveryLevel_data() {
        QTest::addColumn<int>("bits");
        QTest::addColumn<int>("channelCount");
        for (const int bits : {8, 16}) {
            for (int count = 1; count <= 4; ++count) {
                QTest::addRow("%d of %d bits", count, bits) << bits << count;
            }
        }
    }

    /// Most of each row is as the one above it, which is what the writer skips.
    void libpngReadsBackEveryLevel() {
        QFETCH(const int, bits);
        QFETCH(const int, channelCount);
        constexpr int columns = 83;
        constexpr int rows = 120;
        Random random(bits + channelCount);
        std::vector channels(channelCount, Raster(columns, rows));
        for (Raster& channel : channels) {
            for (int pixel = 0; pixel < columns * rows; ++pixel) {
                channel.values[pixel] = pixel < columns || random.fraction() < 0.01
                                            ? static_cast<float>(random.between(-0.1, 1.1))
                                            : channel.values[pixel - columns];
            }
        }
        const Scratch scratch;
        const std::string file = scratch / "image.png";
        writePng(file, channels, bits);

        startGdal();
        const GDALDatasetUniquePtr image(GDALDataset::Open(file.c_str(), GDAL_OF_RASTER));
        QVERIFY(image);
        QCOMPARE(image->GetRasterCount(), channelCount);
        for (int band = 0; band < channelCount; ++band) {
            std::vector<int> levels(channels[band].values.size());
            QCOMPARE(image->GetRasterBand(band + 1)->RasterIO(GF_Read, 0, 0, columns, rows,
                                                              levels.data(), columns, rows,
                                                              GDT_Int32, 0, 0, nullptr),
                     CE_None);
            for (std::size_t pixel = 0; pixel < levels.size(); ++pixel) {
                QCOMPARE(levels[pixel],
                         std::lround(std::clamp<double>(channels[band].values[pixel], 0, 1) *
                                     ((1 << bits) - 1)));
            }
        }
    }
};

THALWEG_TEST(PngTest)
#include "png_test.moc"
