#include "support/checks.h"
#include "support/liquid_domains.h"

#include "base/angles.h"
#include "base/parallel.h"
#include "free_surface/blobs.h"
#include "free_surface/froth.h"
#include "free_surface/isosurface_extraction.h"

using namespace thalweg;
using namespace thalweg::test;

namespace {

void addSolverRows() {
    QTest::addColumn<LiquidSolver>("solver");
    QTest::newRow("particles") << LiquidSolver::Particles;
    QTest::newRow("lattice") << LiquidSolver::Lattice;
}

void advance(LiquidSimulation& simulation, int frames) {
    for (int frame = 0; frame < frames; ++frame) {
        simulation.advanceFrame();
    }
}

LiquidSetup collapsing(LiquidSolver solver, Device device = Device::Cpu) {
    return {poolOf({24, 8, 16}, 0.125F, 1.5F, 8), {}, solver, device};
}

/// The greatest, in the share of a block that is water.
float differenceOf(const LiquidSimulation& first, const LiquidSimulation& second) {
    const VolumeFractions others = second.liquid().blocks();
    float greatest = 0;
    for (std::size_t block = 0; const VolumeFraction& own : first.liquid().blocks()) {
        greatest = std::max(greatest, std::abs(own.fraction - others[block++].fraction));
    }
    return greatest;
}

Vector3 meanVelocityOf(const LiquidSimulation& simulation, Voxel low, Voxel high) {
    const VolumeFractions blocks = simulation.liquid().blocks();
    Vector3 momentum;
    float volume = 0;
    simulation.domain().cells.halved().forEachIn(low, high, [&](int block, Voxel) {
        momentum += blocks[block].velocity * blocks[block].fraction;
        volume += blocks[block].fraction;
    });
    return momentum / volume;
}

} // namespace

class LiquidTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aDamBreaksAsMartinAndMoyceSaw_data() { addSolverRows(); }
    void aDamBreaksAsMartinAndMoyceSaw() {
        QFETCH(const LiquidSolver, solver);
        const DamBreak found = damBreakOf(solver, 16);
        for (const double error : found.frontErrors) {
            CHECK_NEAR(error, 0, 0.15);
        }
        QCOMPARE_LT(found.volumeError, 0.01);
    }

    void aPoolStaysAtRest_data() { addSolverRows(); }
    void aPoolStaysAtRest() {
        QFETCH(const LiquidSolver, solver);
        LiquidSimulation pool({poolOf({16, 16, 16}, 0.125F, 1), {}, solver});
        advance(pool, 120);
        const VolumeFractions blocks = pool.liquid().blocks();
        double squares = 0;
        double above = 0;
        pool.domain().cells.halved().forEach([&](int block, Voxel voxel) {
            squares += blocks[block].fraction * dot(blocks[block].velocity, blocks[block].velocity);
            above += voxel[2] >= 4 ? blocks[block].fraction : 0;
        });
        constexpr double wetBlocks = 8 * 8 * 4;
        // A hundredth of the speed of a wave in it.
        QCOMPARE_LT(std::sqrt(squares / wetBlocks), 0.01 * std::sqrt(earthGravity));
        QCOMPARE_LT(above / wetBlocks, 0.01);
        CHECK_NEAR(pool.liquid().volume(), 4, 0.04);
    }

    void waterFillsATargetShapeOverThePool_data() { addSolverRows(); }
    void waterFillsATargetShapeOverThePool() {
        QFETCH(const LiquidSolver, solver);
        const RaisedTargetShape lively = raiseTargetShape(crossOverPool(solver, true), 6);
        QCOMPARE_GT(lively.filled, 0.85);
        QCOMPARE_LT(lively.outside, 0.2);
        QCOMPARE_GT(lively.smallEnergy,
                    raiseTargetShape(crossOverPool(solver, false), 6).smallEnergy);
    }

    void aPathAndACoarserRunSteerTheWater_data() { addSolverRows(); }
    void aPathAndACoarserRunSteerTheWater() {
        QFETCH(const LiquidSolver, solver);
        ControlPath path{.radius = 0.6F};
        for (int step = 0; step <= 20; ++step) {
            path.points.push_back({1 + 0.1F * static_cast<float>(step), 2, 0.6F});
            path.velocities.push_back({1, 0, 0});
        }
        LiquidSimulation coarse({poolOf({16, 16, 8}, 0.25F, 1), {.paths = {path}}, solver});
        LiquidSimulation fine({poolOf({32, 32, 16}, 0.125F, 1), {}, solver});
        for (int frame = 0; frame < 36; ++frame) {
            coarse.advanceFrame();
            fine.follow(coarse);
            fine.advanceFrame();
        }
        const float led = meanVelocityOf(coarse, {3, 3, 0}, {4, 4, 1}).x;
        CHECK_NEAR(led, 1, 0.3);
        QCOMPARE_GT(meanVelocityOf(fine, {6, 6, 0}, {9, 9, 3}).x, 0.5 * led);
    }

    void aRunGoesOnExactlyFromItsStateOnAnyThreads_data() { addSolverRows(); }
    void aRunGoesOnExactlyFromItsStateOnAnyThreads() {
        QFETCH(const LiquidSolver, solver);
        LiquidSimulation whole(collapsing(solver));
        advance(whole, 8);
        ByteWriter state;
        whole.save(state);
        advance(whole, 8);

        LiquidSimulation resumed(collapsing(solver));
        ByteReader reader(state.bytes);
        resumed.restore(reader);
        withThreads(1, [&] { advance(resumed, 8); });
        QCOMPARE(differenceOf(whole, resumed), 0);
    }

    void theLatticesTwoBackEndsAgree() {
        LiquidSimulation onCpu(collapsing(LiquidSolver::Lattice));
        LiquidSimulation onGpu(collapsing(LiquidSolver::Lattice, Device::Gpu));
        QVERIFY(onCpu.liquid().description() != onGpu.liquid().description());
        advance(onCpu, 8);
        QCOMPARE_GT(differenceOf(onCpu, onGpu), 0.9);
        advance(onGpu, 8);
        QCOMPARE_LT(differenceOf(onCpu, onGpu), 0.05);
    }

    void aBallOfParticlesHasARoundIsosurface() {
        constexpr float radius = 6;
        constexpr Vector3 middle{12, 12, 12};
        const SimulationDomain domain({24, 24, 24}, 1);
        for (const BlobShape shape : {BlobShape::Blob, BlobShape::Metaball, BlobShape::Soft}) {
            BlobField field(domain, shape);
            domain.cells.forEach([&](int, Voxel voxel) {
                if (norm(centreOf(voxel) - middle) < radius) {
                    field.add(centreOf(voxel), {});
                }
            });
            const Isosurface made = isosurfaceOf(std::move(field).finish(),
                                                 std::vector(domain.cells.size(), noFroth), domain);
            const Isosurface isosurface = unpackIsosurface(packIsosurface(made, domain.size()));
            // Euler's formula for a closed surface of quads with no handle.
            QCOMPARE(isosurface.vertices.size(), isosurface.quads.size() + 2);
            for (const Isosurface::Vertex& vertex : isosurface.vertices) {
                CHECK_NEAR(norm(vertex.position - middle), radius, 0.6);
                QCOMPARE_GT(dot(vertex.normal, unit(vertex.position - middle)), 0.95);
            }
        }
    }
};

THALWEG_TEST(LiquidTest)
#include "liquid_test.moc"
