// One valley, saved in the many ways that DEMs and heightmaps are, must always give the same
// ground.

#include "base/text.h"
#include "gis/dem.h"
#include "gis/file_use.h"
#include "import/import.h"
#include "support/checks.h"
#include "support/files.h"

#include <ImfRgbaFile.h>
#include <QTcpServer>
#include <gdal_priv.h>

#include <bit>

using namespace thalweg;

namespace {

constexpr int valleySide = 65;
const Window valleyWindow{utmOffset + Point{0, 650}, 10, valleySide, valleySide};

/// From 194 to 260 m. It is lopsided, so that no mirror image of it fits.
double valleyHeight(int column, int row) {
    return 200 - 0.1 * column + 1.2 * std::abs(row - 24 - 6 * std::sin(column / 9.0));
}

Raster valleyAs(const std::function<double(double)>& valueOf) {
    Raster values(valleySide, valleySide);
    for (const auto [row, column] : PixelRect{0, 0, valleySide, valleySide}.tiles(1)) {
        values.at(column, row) = static_cast<float>(valueOf(valleyHeight(column, row)));
    }
    return values;
}

Raster digitOf(double metresPerStep, double lowest, int digit) {
    return valleyAs([=](double height) {
        return std::lround((height - lowest) / metresPerStep) >> (8 * digit) & 255;
    });
}

template <typename Number>
std::string bytesOf(const Raster& values, std::endian order) {
    std::string bytes;
    for (const float value : values.values) {
        auto own = std::bit_cast<std::array<char, sizeof(Number)>>(static_cast<Number>(value));
        if (order != std::endian::native) {
            std::ranges::reverse(own);
        }
        bytes.append(own.data(), own.size());
    }
    return bytes;
}

/// The heights at the centres of the valley's pixels.
Raster heightsOf(const DemSettings& dem) {
    Window window = valleyWindow;
    window.northWest = dem.size > 0 ? Point{-5, 645} : window.northWest;
    return openDem(dem, dem.size > 0 ? Crs() : Crs::parse("EPSG:32632"))->read(window);
}

/// It is infinite if there is a hole.
double greatestErrorOf(const DemSettings& dem, double lift = 0) {
    const Raster heights = heightsOf(dem);
    double greatest = 0;
    for (const auto [row, column] : PixelRect{0, 0, valleySide, valleySide}.tiles(1)) {
        const double error = std::abs(heights.at(column, row) - valleyHeight(column, row) - lift);
        greatest = std::max(greatest, std::isnan(error) ? infinity : error);
    }
    return greatest;
}

DemSettings asHeightmap(std::vector<std::filesystem::path> files) {
    return {.files = std::move(files), .size = 640, .heightRange = 400};
}

} // namespace

class DemFormatsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::string plain_;

    /// A GeoTIFF in the valley's place, which `finish` may add to.
    std::string write(const std::string& name, GDALDataType type, std::vector<Raster> bands,
                      const std::function<void(GDALDataset&)>& finish = {}) const {
        const GDALDatasetUniquePtr file(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
            toText(scratch_ / name).c_str(), valleySide, valleySide, static_cast<int>(bands.size()),
            type, nullptr));
        std::array<double, 6> place{utmOffset.x, 10, 0, utmOffset.y + 650, 0, -10};
        file->SetGeoTransform(place.data());
        file->SetProjection(Crs::parse("EPSG:32632").wkt().c_str());
        if (finish) {
            finish(*file);
        }
        for (int band = 0; band < std::ssize(bands); ++band) {
            if (file->GetRasterBand(band + 1)->RasterIO(GF_Write, 0, 0, valleySide, valleySide,
                                                        bands[band].values.data(), valleySide,
                                                        valleySide, GDT_Float32, 0, 0) != CE_None) {
                throw Error("{} cannot be written.", name);
            }
        }
        return toText(scratch_ / name);
    }

    std::string convert(const std::string& name, const std::string& arguments = "") const {
        return convertRaster(plain_, scratch_ / name, arguments);
    }

    /// The valley, with its western columns at one value.
    Raster withMargin(float fill, int columns, double lift = 0) const {
        Raster values = valleyAs([=](double height) { return height + lift; });
        for (const auto [row, column] : PixelRect{0, 0, columns, valleySide}.tiles(1)) {
            values.at(column, row) = fill;
        }
        return values;
    }

    void pack(const std::string& archive, const std::string& member,
              const std::string& file) const {
        const std::string path = toText(scratch_ / archive);
        CPLCopyFile(
            (member.empty() ? "/vsigzip/" + path : "/vsizip/" + path + '/' + member).c_str(),
            file.c_str());
    }

private Q_SLOTS:
    void initTestCase() {
        Crs::lonLat();
        plain_ = write("plain.tif", GDT_Float32, {valleyAs(std::identity())});
    }

    void coloursThatPackHeightsAreUnpacked() {
        for (const auto& [step, lowest, encoding] :
             {std::tuple(0.1, -10000.0, HeightEncoding::TerrainRgb),
              std::tuple(1.0 / 256, -32768.0, HeightEncoding::Terrarium)}) {
            // A no-data of 0 is common, though any one digit may be 0.
            const std::string file = write(
                nameOf(encoding) + ".tif", GDT_Byte,
                {digitOf(step, lowest, 2), digitOf(step, lowest, 1), digitOf(step, lowest, 0)},
                [](GDALDataset& image) { image.GetRasterBand(1)->SetNoDataValue(0); });
            QVERIFY(greatestErrorOf({.files = {file}}) < step);
            QVERIFY(greatestErrorOf({.files = {file}, .encoding = encoding}) < step);
            QCOMPARE(guessUse(file), FileUse::Terrain);
        }
    }

    void aWebMapsTileIsPlacedByItsName() {
        const std::string packed =
            write("tile.tif", GDT_Byte,
                  {digitOf(0.1, -10000, 2), digitOf(0.1, -10000, 1), digitOf(0.1, -10000, 0)});
        const DemInfo info = inspectDem({.files = {convertRaster(packed, scratch_ / "2_2_1.png",
                                                                 "--config GDAL_PAM_ENABLED NO")}});
        QCOMPARE(info.crs.text(), "EPSG:3857");
        CHECK_NEAR(norm(info.bounds.low), 0, 1e-6);
        CHECK_NEAR(info.bounds.high.y, 10018754.17, 0.01);
    }

    void aTintedPictureIsRefused() {
        const std::string tinted = write("tinted.tif", GDT_Byte,
                                         {valleyAs([](double height) { return height - 100; }),
                                          valleyAs([](double height) { return 400 - height; }),
                                          valleyAs([](double) { return 60; })});
        CHECK_CONTAINS(errorOf([&] { inspectDem({.files = {tinted}}); }), "--dem-encoding");
        QCOMPARE(guessUse(tinted), FileUse::Picture);
    }

    void aPalettesGreysAreTheHeights() {
        constexpr int shuffle = 0x5a;
        const Raster indices =
            valleyAs([](double height) { return std::lround(height / 400 * 255) ^ shuffle; });
        const std::string file = write("palette.tif", GDT_Byte, {indices}, [](GDALDataset& image) {
            GDALColorTable palette;
            for (int index = 0; index < 256; ++index) {
                const auto grey = static_cast<short>(index ^ shuffle);
                const GDALColorEntry colour{grey, grey, grey, 255};
                palette.SetColorEntry(index, &colour);
            }
            image.GetRasterBand(1)->SetColorTable(&palette);
        });
        QVERIFY(greatestErrorOf(asHeightmap({file})) < 0.8);
    }

    void rawFilesOfAnyTypeAndOrderAreRead() {
        const Raster whole = valleyAs([](double height) { return height / 400 * 65535; });
        const Raster fractions = valleyAs([](double height) { return height / 400; });
        for (const std::endian order : {std::endian::little, std::endian::big}) {
            for (const auto& [name, bytes] :
                 {std::pair("whole.raw", bytesOf<std::uint16_t>(whole, order)),
                  std::pair("floats.raw", bytesOf<float>(fractions, order)),
                  std::pair("floats.r32", bytesOf<float>(fractions, order)),
                  std::pair("metres.r32", bytesOf<float>(valleyAs(std::identity()), order))}) {
                DemSettings dem = asHeightmap({scratch_.write(name, bytes)});
                QVERIFY2(greatestErrorOf(dem) < 0.01, name);
                dem.encoding =
                    order == std::endian::big ? HeightEncoding::BigEndian : HeightEncoding::Plain;
                QVERIFY2(greatestErrorOf(dem) < 0.01, name);
            }
        }
        CHECK_CONTAINS(
            errorOf([&] { inspectDem({.files = {scratch_ / "floats.r32"}, .size = 640}); }),
            "--dem-height");
        const std::string cut =
            scratch_.write("cut.raw", readText(scratch_ / "whole.raw").substr(6));
        CHECK_CONTAINS(errorOf([&] { inspectDem(asHeightmap({cut})); }), "not a square");
    }

    void aWideRawIsNotTakenForASquare() {
        Raster wide(128, 32);
        for (const auto [row, column] : PixelRect{0, 0, wide.columns, wide.rows}.tiles(1)) {
            wide.at(column, row) = static_cast<float>(100 * valleyHeight(column, row));
        }
        const std::string file =
            scratch_.write("wide.r16", bytesOf<std::uint16_t>(wide, std::endian::little));
        CHECK_CONTAINS(errorOf([&] { inspectDem(asHeightmap({file})); }), "not a square");
    }

    void theBandThatIsNamedElevationIsRead() {
        const std::string file =
            write("bands.tif", GDT_Float32, {withMargin(7, 60), valleyAs(std::identity())},
                  [](GDALDataset& image) { image.GetRasterBand(2)->SetDescription("Elevation"); });
        QVERIFY(greatestErrorOf({.files = {file}}) < 0.001);
    }

    void anExrIsRead() {
        std::vector<Imf::Rgba> pixels;
        for (const float height : valleyAs(std::identity()).values) {
            pixels.emplace_back(height, height, height);
        }
        {
            Imf::RgbaOutputFile file(toText(scratch_ / "metres.exr").c_str(), valleySide,
                                     valleySide, Imf::WRITE_RGB);
            file.setFrameBuffer(pixels.data(), 1, valleySide);
            file.writePixels(valleySide);
        }
        QVERIFY(greatestErrorOf({.files = {scratch_ / "metres.exr"}, .size = 640}) < 0.13);
    }

    void namedTilesFitTogetherWhicheverWayTheyAreNumbered() {
        for (const char* pattern : {"a_x{0}_y{1}.png", "b_x{0}_y{2}.png", "c_{1}_{0}.png",
                                    "d_x{0}_y{1}_4k.png", "e_{0}_{1}_16bit.png"}) {
            std::vector<std::filesystem::path> tiles;
            for (const auto [row, column] : PixelRect{0, 0, 2, 2}.tiles(1)) {
                tiles.emplace_back(convert(
                    fmt::format(fmt::runtime(pattern), column, row, 1 - row),
                    fmt::format("--config GDAL_PAM_ENABLED NO -ot UInt16 -scale 0 400 0 65535 "
                                "-srcwin {} {} 33 33",
                                32 * column, 32 * row)));
            }
            QVERIFY2(greatestErrorOf(asHeightmap(tiles)) < 0.01, pattern);
        }
    }

    void scientificFormatsAndArchivesAreRead() {
        pack("dem.tif.gz", "", plain_);
        pack("dem.nc.gz", "", convert("dem.nc"));
        pack("dem.zip", "tiles/west.tif", convert("west.tif", "-srcwin 0 0 30 65"));
        pack("dem.zip", "tiles/east.tif", convert("east.tif", "-srcwin 30 0 35 65"));
        pack("dem.zip", "tiles/east_num.tif", convert("num.tif", "-scale 0 400 1 3"));
        convert("dem.grb2", "-of GRIB");
        convert("dem.bag", "-b 1 -b 1");
        convert("dem.gpkg");
        convert("dem.jp2",
                "-ot UInt16 -scale 0 400 0 40000 -a_scale 0.01 -co REVERSIBLE=YES -co QUALITY=100");
        for (const char* name : {"dem.nc", "dem.grb2", "dem.bag", "dem.gpkg", "dem.jp2",
                                 "dem.tif.gz", "dem.nc.gz", "dem.zip"}) {
            QVERIFY2(greatestErrorOf({.files = {scratch_ / name}}) < 0.02, name);
            QVERIFY2(guessUse(scratch_ / name) == FileUse::Terrain, name);
        }
    }

    void aNetCdfsVariableOfHeightsIsChosen() {
        const auto nameVariables = [](GDALDataset& file) {
            file.GetRasterBand(1)->SetMetadataItem("NETCDF_VARNAME", "quality");
            file.GetRasterBand(2)->SetMetadataItem("NETCDF_VARNAME", "topo");
        };
        const std::string pair =
            write("variables.tif", GDT_Float32, {digitOf(1, 0, 1), valleyAs(std::identity())},
                  nameVariables);
        QVERIFY(greatestErrorOf({.files = {convertRaster(pair, scratch_ / "two.nc", "")}}) < 1e-3);
    }

    void theVerticalCrsGivesTheUnit() {
        const std::string feet = convert("feet.tif", "-scale 0 1200 0 3937");
        QVERIFY(greatestErrorOf({.files = {convertRaster(feet, scratch_ / "feet.vrt",
                                                         "-a_srs EPSG:32632+6360")}}) < 0.001);
    }

    void packedIntegersMayHaveAnyValue() {
        const std::string packed =
            write("packed.tif", GDT_Int16,
                  {valleyAs([](double height) { return (height - 227) / 0.0011; })},
                  [](GDALDataset& image) {
                      image.GetRasterBand(1)->SetScale(0.0011);
                      image.GetRasterBand(1)->SetOffset(227);
                  });
        QVERIFY(greatestErrorOf({.files = {packed}}) < 0.002);
    }

    void groundFarBelowTheSeaIsGround() {
        const std::string trench = write("trench.tif", GDT_Float32,
                                         {valleyAs([](double height) { return height - 10200; })});
        QVERIFY(greatestErrorOf({.files = {trench}}, -10200) < 0.002);
    }

    void masksAndUndeclaredFillAreHoles() {
        std::vector<std::string> files;
        for (const float fill : {0.0F, -9999.0F, -500.0F, 32767.0F, -3.4e38F}) {
            files.push_back(
                write(fmt::format("fill{}.tif", files.size()), GDT_Float32, {withMargin(fill, 9)}));
        }
        // The hidden heights look like ground, so that only the mask can tell.
        const std::string pair =
            write("pair.tif", GDT_Float32, {withMargin(215, 9), withMargin(0, 9)});
        files.push_back(convertRaster(pair, scratch_ / "masked.tif", "-b 1 -mask 2"));
        files.push_back(convertRaster(pair, scratch_ / "alpha.tif", "-colorinterp gray,alpha"));
        for (const std::string& file : files) {
            const Raster heights = heightsOf({.files = {file}});
            QVERIFY2(std::isnan(heights.at(8, 30)), file.c_str());
            CHECK_NEAR(heights.at(9, 30), valleyHeight(9, 30), 1e-3);
        }
    }

    void fillThatResamplingHasBlurredIsAHole() {
        const std::string sharp = write("sharp.tif", GDT_Float32, {withMargin(0, 9)});
        for (const char* filter : {"bilinear", "cubic", "lanczos"}) {
            const DemSettings dem{
                .files = {convertRaster(sharp, scratch_ / fmt::format("{}.tif", filter),
                                        fmt::format("-tr 4 4 -r {}", filter))}};
            const Raster heights = heightsOf(dem);
            QVERIFY2(std::isnan(heights.at(8, 30)), filter);
            QVERIFY2(!std::isnan(heights.at(15, 30)), filter);
            for (int column = 0; column < 30; ++column) {
                const double error = std::abs(heights.at(column, 30) - valleyHeight(column, 30));
                QVERIFY2(std::isnan(error) || error < 3, filter);
            }
            // This window holds the blur, but none of the fill itself.
            const Window strip{utmOffset + Point{88, 400}, 4, 1, 1};
            QVERIFY2(std::isnan(openDem(dem, Crs::parse("EPSG:32632"))->read(strip).at(0, 0)),
                     filter);
        }
    }

    void aWhiteMarginRoundPackedColoursIsAHole() {
        std::vector<Raster> bands;
        for (const int digit : {2, 1, 0}) {
            Raster& band = bands.emplace_back(digitOf(0.1, -10000, digit));
            for (int row = 0; row < valleySide; ++row) {
                std::fill_n(&band.at(0, row), 9, 255);
            }
        }
        const Raster heights = heightsOf({.files = {write("white.tif", GDT_Byte, bands)}});
        QVERIFY(std::isnan(heights.at(8, 30)));
        CHECK_NEAR(heights.at(9, 30), valleyHeight(9, 30), 0.06);
    }

    void aSeaAtZeroIsGround() {
        const Raster coast = valleyAs([](double height) { return std::max(0.0, height - 205); });
        QCOMPARE(heightsOf({.files = {write("coast.tif", GDT_Float32, {coast})}}).at(40, 19), 0.0F);
        Raster bluffs(valleySide, valleySide);
        for (const auto [row, column] : PixelRect{0, 0, valleySide, valleySide}.tiles(1)) {
            constexpr std::array<float, 5> profile{0, 1, 7, 13, 15};
            bluffs.at(column, row) = profile[std::clamp<std::int64_t>(column - 20, 0, 4)];
        }
        QCOMPARE(heightsOf({.files = {write("bluffs.tif", GDT_Float32, {bluffs})}}).at(9, 19),
                 0.0F);
    }

    void aGridInDegreesNeedsNoCrs() {
        const std::string grid = convert("degrees.asc", "-a_ullr 9 45.065 9.065 45");
        std::filesystem::remove(scratch_ / "degrees.prj");
        std::filesystem::remove(scratch_ / "degrees.asc.aux.xml");
        QVERIFY(inspectDem({.files = {grid}}).crs.isGeographic());
    }

    void tilesOnBothSidesOfTheAntimeridianAreOneGround() {
        const DemSettings dem{
            .files = {
                convert("e179.tif",
                        "-srcwin 0 0 30 65 -a_srs EPSG:4326 -a_ullr 179.997 -16 180 -16.0065"),
                convert(
                    "w180.tif",
                    "-srcwin 30 0 35 65 -a_srs EPSG:4326 -a_ullr -180 -16 -179.9965 -16.0065")}};
        const Crs crs = Crs::parse(importFiles({.dem = dem}).crs);
        const auto ground = openDem(dem, crs);
        CHECK_NEAR(ground->bounds().size().x, 696, 15);
        for (const int column : {10, 50}) {
            const Point place = Reprojection(Crs::lonLat(), crs)(
                Point{179.997 + (column + 0.5) * 1e-4, -16 - 50.5e-4});
            CHECK_NEAR(ground->read({place + Point{-0.5, 0.5}, 1, 1, 1}).at(0, 0),
                       valleyHeight(column, 50), 0.05);
        }
    }

    void anotherPlanetGetsAGridOfItsOwn() {
        const DemSettings mars{
            .files = {convert("mars.tif",
                              "-a_srs \"+proj=longlat +R=3396190\" -a_ullr 137 -4 137.01 -4.01")}};
        const Point size =
            openDem(mars, Crs::parse(importFiles({.dem = mars}).crs))->bounds().size();
        CHECK_NEAR(size.y, 3396190 * 0.01 * std::numbers::pi / 180, 1);
        const std::string river = scratch_.write(
            "mars.geojson",
            R"({"type": "LineString", "coordinates": [[137.001, -4.004], [137.009, -4.004]]})");
        QCOMPARE(importFiles({.files = {river}, .dem = mars}).crs, importFiles({.dem = mars}).crs);
    }

    void noSpellingOfARemoteSourceOpensAConnection() {
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        // A request that did get out would otherwise wait for ever for its answer.
        CPLSetConfigOption("GDAL_HTTP_TIMEOUT", "2");
        for (const char* source :
             {"/vsicurl/http://{}/a.tif", "/vsicurl?url=http://{}/a.tif",
              "/vsicurl?url=http%3A%2F%2F{}%2Fa.tif", "/vsicurl_streaming/http://{}/a.tif",
              "/vsizip//vsicurl?url=http://{}/a.zip/a.tif", "/vsigzip//vsicurl?url=http://{}/a.gz",
              "/vsisubfile/0,/vsicurl?url=http://{}/a.tif", "vrt:///vsicurl?url=http://{}/a.tif",
              "/vsiwebhdfs/http://{}/a.tif", "http://{}/a.tif", "NETCDF:\"http://{}/a.nc\":z",
              "WMS:http://{}/wms"}) {
            const std::string vrt = scratch_.write(
                "remote.vrt",
                R"(<VRTDataset rasterXSize="9" rasterYSize="9"><GeoTransform>0,1,0,9,0,-1)"
                R"(</GeoTransform><VRTRasterBand dataType="Float32" band="1"><SimpleSource>)"
                "<SourceFilename>" +
                    fmt::format(fmt::runtime(source),
                                fmt::format("127.0.0.1:{}", server.serverPort())) +
                    "</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>");
            CHECK_CONTAINS(errorOf([&] { inspectDem({.files = {vrt}}); }), "remote.vrt");
            QVERIFY2(!server.waitForNewConnection(0), source);
        }
    }
};

THALWEG_TEST(DemFormatsTest)
#include "dem_formats_test.moc"
