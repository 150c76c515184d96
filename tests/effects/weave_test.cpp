#include "support/checks.h"
#include "wattle/weave_maps.h"

#include <QTest>

#include <numeric>

using namespace thalweg;

class WeaveTest : public QObject {
    Q_OBJECT

    /// The mean difference between two columns of a tiling map, or between two rows.
    static double stepBetween(const Raster& map, int first, int second, bool ofRows) {
        double sum = 0;
        for (int along = 0; along < map.rows; ++along) {
            sum += std::abs(ofRows ? map.at(along, first) - map.at(along, second)
                                   : map.at(first, along) - map.at(second, along));
        }
        return sum / map.rows;
    }

private Q_SLOTS:
    void itsMapsTileWithNoSeam() {
        for (const Weave weave : {Weave::Willow, Weave::Coir}) {
            const Raster height = weaveMapsOf(weave).relief.channel(3);
            for (const bool ofRows : {false, true}) {
                double greatest = 0;
                for (int line = 1; line < height.rows; ++line) {
                    greatest = std::max(greatest, stepBetween(height, line - 1, line, ofRows));
                }
                QCOMPARE_LT(stepBetween(height, height.rows - 1, 0, ofRows), 1.2 * greatest);
            }
        }
    }

    /// What light gets through a column of voxels is the product of what each lets through.
    void itsOpacityIsThatOfItsFibres() {
        for (const Weave weave : {Weave::Willow, Weave::Coir}) {
            constexpr int side = VolumeElement::side;
            double stopped = 0;
            for (int column = 0; column < side * side; ++column) {
                double passed = 1;
                for (int z = 0; z < VolumeElement::layers; ++z) {
                    passed *=
                        1 - volumeElementOf(weave).at(column % side, column / side, z).density;
                }
                stopped += (1 - passed) / (side * side);
            }
            const std::vector<float> opacity = weaveMapsOf(weave).tone.channel(3).values;
            CHECK_NEAR(std::reduce(opacity.begin(), opacity.end(), 0.0) /
                           static_cast<double>(opacity.size()),
                       stopped, 0.02);
            QVERIFY(stopped > 0.6 && stopped < 0.999);
        }
    }
};

THALWEG_TEST(WeaveTest)
#include "weave_test.moc"
