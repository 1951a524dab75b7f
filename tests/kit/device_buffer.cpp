#include "kit/device_buffer.hpp"

#include <stdexcept>

#include "kernels.hpp"
#include "simulated.hpp"

namespace {

using Buffer = kit::DeviceBuffer<int>;

template <class T, class = void>
constexpr bool has_view = false;
template <class T>
constexpr bool has_view<T, std::void_t<decltype(std::declval<T>().view())>> = true;

static_assert(!std::is_copy_constructible_v<Buffer> && !std::is_copy_assignable_v<Buffer>);
static_assert(std::is_nothrow_move_constructible_v<Buffer>);
static_assert(std::is_nothrow_move_assignable_v<Buffer>);
static_assert(has_view<Buffer&> && has_view<const Buffer&> && !has_view<Buffer>);
static_assert(std::is_same_v<decltype(std::declval<const Buffer&>().view()), kit::View<const int>>);

TEST_CASE_METHOD(Simulated, "a buffer carries data to a kernel and back") {
  {
    const Buffer in(std::vector<int>{3, -1, 4, 1, 5});
    Buffer out(in.size());
    double_on_device(in.view(), out.view());
    CHECK(out.size_bytes() == 20);
    CHECK(out.to_host() == std::vector<int>{6, -2, 8, 2, 10});
  }
  CHECK(calls(Operation::allocate) == 2);
  CHECK(calls(Operation::free) == 2);
}

TEST_CASE_METHOD(Simulated, "an empty buffer makes no runtime call") {
  {
    const Buffer by_default;
    const Buffer by_size(0);
    const Buffer by_vector(std::vector<int>{});
    for (const Buffer* buffer : {&by_default, &by_size, &by_vector}) {
      CHECK(buffer->empty());
      CHECK(buffer->data() == nullptr);
      CHECK(buffer->to_host().empty());
    }
  }
  CHECK(calls() == 0);
}

TEST_CASE_METHOD(Simulated, "a move hands the memory over, and frees what it replaces") {
  {
    Buffer first(std::vector<int>{1, 2});
    const int* const address = first.data();
    Buffer second(std::move(first));
    CHECK(second.data() == address);
    CHECK(first.empty());  // NOLINT(bugprone-use-after-move): the kit promises this

    Buffer third(7);
    third = std::move(second);
    CHECK(calls(Operation::free) == 1);

    Buffer& itself = third;
    third = std::move(itself);
    CHECK(third.to_host() == std::vector<int>{1, 2});
  }
  CHECK(calls(Operation::allocate) == 2);
  CHECK(calls(Operation::free) == 2);
}

TEST_CASE_METHOD(Simulated, "an exception frees the buffer") {
  const auto fail = [] {
    const Buffer buffer(10);
    throw std::runtime_error("on the way out");
  };
  CHECK_THROWS_AS(fail(), std::runtime_error);
  CHECK(calls(Operation::free) == 1);
}

}  // namespace
