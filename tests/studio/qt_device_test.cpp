#include "support/checks.h"

#include "gpu/compute.h"
#include "qt_gpu/qt_device.h"

#include <future>
#include <numeric>

using namespace thalweg;

class QtDeviceTest : public QObject {
    Q_OBJECT

    template <typename Work>
    static auto onAnotherThread(Work work) {
        return std::async(std::launch::async, work).get();
    }

private Q_SLOTS:
    void aShaderGoesOnFromThreadToThread() {
        const QtGlDevice device;
        const auto compute = onAnotherThread([] { return std::make_unique<Compute>(true); });
        std::vector<float> numbers(64);
        std::iota(numbers.begin(), numbers.end(), 0.0F);
        const unsigned doubling = onAnotherThread([&] {
            const Compute::Turn turn(*compute);
            compute->upload(1, std::span(numbers));
            return compute->compile("layout(local_size_x = 64) in;"
                                    "layout(std430, binding = 1) buffer All { float numbers[]; };"
                                    "void main() { numbers[gl_GlobalInvocationID.x] *= 2.0; }");
        });
        for (int round = 0; round < 3; ++round) {
            onAnotherThread([&] {
                const Compute::Turn turn(*compute);
                compute->start(doubling, {1, 1});
            });
        }
        const Compute::Turn turn(*compute);
        compute->read(1, std::as_writable_bytes(std::span(numbers)));
        QCOMPARE(numbers[1], 8.0F);
        QCOMPARE(numbers[63], 504.0F);
    }
};

THALWEG_TEST(QtDeviceTest)
#include "qt_device_test.moc"
