#include "support/checks.h"
#include "support/evaluated.h"
#include "support/rocks.h"

#include "base/angles.h"
#include "editing/bank_strokes.h"
#include "project/obstacle_edits.h"
#include "project/river_edits.h"

using namespace thalweg;

class RockFieldTest : public QObject {
    Q_OBJECT

    static constexpr double discharge = 54;
    std::shared_ptr<Evaluator> evaluator_ = std::make_shared<Evaluator>();
    Document rapids_ = rapidsWith(24);

    static double dischargeAt(const Evaluated& water, double east) {
        return water.world.dischargeAcross({{east, 50}, {east, -50}}, {});
    }

    /// Speed is singular at a rock's corner, so no two meshes agree there, window or not.
    static bool isBesideEdge(const Evaluated& water, Point point) {
        return std::ranges::any_of(std::array{0, 1, 2, 3}, [&](int quarter) {
            return water.velocityAt(point + directionAt(quarter * std::numbers::pi / 2) * 0.2) ==
                   Point();
        });
    }

    /// The draft must be a window, keep the river's water, and be close to the whole result.
    void checkDraft(const Document& edited, Point place, double greatestError) const {
        Evaluated draft(rapids_, evaluator_);
        draft.world = afterLocalEdit(draft.world, edited, {}).value();
        QVERIFY(std::ranges::any_of(draft.world.excerpt->field.layout().cells,
                                    [](const Cell& cell) { return cell.former >= 0; }));
        const Evaluated whole(edited, evaluator_);
        double squaredErrors = 0;
        double squaredSpeeds = 0;
        for (int sample = 1; sample < 400; ++sample) {
            const Point point = place + directionAt(2.4 * sample) * (0.5 * std::sqrt(sample));
            const Point velocity = whole.velocityAt(point);
            const Point error = draft.velocityAt(point) - velocity;
            QCOMPARE(draft.velocityAt(point) == Point(), velocity == Point());
            if (!isBesideEdge(whole, point)) {
                squaredErrors += dot(error, error);
                squaredSpeeds += dot(velocity, velocity);
            }
        }
        QCOMPARE_LT(std::sqrt(squaredErrors / squaredSpeeds), greatestError);
        for (int step = -12; step <= 12; ++step) {
            CHECK_NEAR(dischargeAt(draft, place.x + 0.73 * step), discharge, 0.01 * discharge);
        }
    }

private Q_SLOTS:
    void aDraggedRockIsSolvedInAWindow_data() {
        QTest::addColumn<double>("east");
        QTest::addColumn<double>("north");
        const Point start = obstaclesOf(rapids_).at(12)->position;
        const Point neighbour = obstaclesOf(rapids_).at(13)->position;
        const BankLayout layout = Evaluated(rapids_, evaluator_).world.water->field.layout();
        const StationRef beside = layout.nearestInterval(start, 50).value();
        const Point bank = layout.station(beside.course, beside.station).left();
        QTest::addRow("a little") << start.x + 0.3 << start.y;
        QTest::addRow("far") << start.x + 32.5 << 11.0;
        QTest::addRow("against another") << neighbour.x - 1 << neighbour.y + 0.5;
        QTest::addRow("against the bank") << bank.x << bank.y - 0.5;
    }

    void aDraggedRockIsSolvedInAWindow() {
        QFETCH(const double, east);
        QFETCH(const double, north);
        Obstacle rock = *obstaclesOf(rapids_).at(12);
        rock.position = {east, north};
        checkDraft(replaceObstacles(rapids_, {rock}), rock.position, 0.03);
    }

    void aDraggedBankIsSolvedInAWindow() {
        const auto water = Evaluated(rapids_, evaluator_).world.water;
        const BankPlace bank =
            nearestBank(*water->hydraulics, water->field.layout(), {0, 15}, 30).value();
        const CourseRuler ruler(*water->hydraulics, water->field.layout().courses[bank.course]);
        checkDraft(editRivers(rapids_, dragBank(ruler, bank, {0, 8}, 40)), bank.position, 0.06);
    }

    void aLongFieldIsCutBetweenItsRocks() {
        const Document field = rapidsWith(1200);
        const Evaluated water(field);
        std::size_t count = 0;
        for (const Cell& cell : water.world.water->field.layout().cells) {
            QCOMPARE_LT(cell.obstacles.size(), 250U);
            count += cell.obstacles.size();
        }
        QCOMPARE_GE(count, 1200U);
        // These 600 m hold several cells.
        for (int number = 500; number < 620; ++number) {
            const Point place = obstaclesOf(field).at(number)->position;
            QVERIFY(water.velocityAt(place) == Point());
            CHECK_NEAR(dischargeAt(water, place.x + 0.1), discharge, 1e-3 * discharge);
        }
    }
};

THALWEG_TEST(RockFieldTest)
#include "rock_field_test.moc"
