#pragma once

#include <array>
#include <memory>
#include <vector>

namespace structlings::analysis {

/// Grows in pieces, so that nothing moves and little is spare. Those of a `std::deque` are too
/// small, since the simulator records each call of malloc.
template <class T, std::size_t piece_size>
class Pool {
 public:
  T& operator[](std::size_t index) { return (*pieces_[index / piece_size])[index % piece_size]; }
  /// After `clear`, the new element may hold an old value.
  T& add() {
    if (size_ == pieces_.size() * piece_size) pieces_.push_back(std::make_unique<Piece>());
    return (*this)[size_++];
  }
  void clear() {
    if (pieces_.size() > 1) pieces_.resize(1);
    size_ = 0;
  }
  std::size_t size() const { return size_; }

 private:
  using Piece = std::array<T, piece_size>;
  std::vector<std::unique_ptr<Piece>> pieces_;
  std::size_t size_ = 0;
};

}  // namespace structlings::analysis
