#include "base/random.h"
#include "fem/multifrontal.h"
#include "support/checks.h"

#include <Eigen/Cholesky>

using namespace thalweg;

class MultifrontalTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itAgreesWithADenseSolver_data() {
        QTest::addColumn<int>("rowCount");
        QTest::addColumn<int>("elementCount");
        QTest::addRow("one element") << 6 << 1;
        QTest::addRow("links") << 2 << 900;
        QTest::addRow("wide fronts") << 10 << 400;
    }

    /// Rows are left out, repeated within an element, and shared by elements that are far apart.
    void itAgreesWithADenseSolver() {
        QFETCH(const int, rowCount);
        QFETCH(const int, elementCount);
        constexpr int unknownCount = 300;
        Random random(rowCount);
        ElementMatrices matrices{unknownCount};
        std::vector<Eigen::MatrixXd> elements;
        Eigen::MatrixXd whole = Eigen::MatrixXd::Zero(unknownCount, unknownCount);
        for (int element = 0; element < elementCount; ++element) {
            const double place = random.between(0, unknownCount - 30);
            matrices.places.push_back({place, random.between(0, 5)});
            Eigen::MatrixXd spread = Eigen::MatrixXd::Zero(rowCount, unknownCount);
            for (int row = 0; row < rowCount; ++row) {
                const double chance = random.fraction();
                const int unknown =
                    chance < 0.05 ? 0 : static_cast<int>(place + random.between(0, 20));
                matrices.unknowns.push_back(chance > 0.9 ? -1 : unknown);
                spread(row, unknown) = chance > 0.9 ? 0 : 1;
            }
            const Eigen::MatrixXd root = Eigen::MatrixXd::NullaryExpr(
                rowCount, rowCount, [&] { return random.between(-1, 1); });
            elements.emplace_back(root.transpose().lazyProduct(root) +
                                  Eigen::MatrixXd::Identity(rowCount, rowCount));
            whole += spread.transpose().lazyProduct(
                Eigen::MatrixXd(elements.back().lazyProduct(spread)));
        }
        matrices.write = [&](std::size_t element, std::span<double> matrix) {
            std::copy_n(elements[element].data(), matrix.size(), matrix.begin());
        };
        Eigen::VectorXd values =
            Eigen::VectorXd::NullaryExpr(unknownCount, [&] { return random.between(-1, 1); });
        const Eigen::VectorXd expected = whole.ldlt().solve(values);

        const MultifrontalFactors factors(matrices);
        factors.solve({values.data(), unknownCount});
        QVERIFY(factors.isSound());
        CHECK_NEAR((values - expected).cwiseAbs().maxCoeff(), 0, 1e-10);
    }

    void aMatrixThatIsNoNumberIsUnsound() {
        const auto write = [](std::size_t, std::span<double> matrix) {
            std::ranges::fill(matrix, std::nan(""));
        };
        QVERIFY(!MultifrontalFactors({2, {0, 1}, {{}}, write}).isSound());
    }
};

THALWEG_TEST(MultifrontalTest)
#include "multifrontal_test.moc"
