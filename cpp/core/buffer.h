#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace scitok {

// What of a Buffer does not depend on the type of its items, so that a module holds its code once.
class Block {
 public:
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;

 protected:
  Block() = default;
  ~Block() { std::free(data_); }

  void swap(Block& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  [[gnu::noinline]] void grow(size_t count, size_t itemSize) {
    const size_t most = PTRDIFF_MAX / itemSize;
    if (count > most - size_) throw std::bad_alloc();
    const size_t capacity = std::max(size_ + count, std::min(most, capacity_ + (capacity_ / 2) + 16));
    void* grown = std::realloc(data_, capacity * itemSize);
    if (grown == nullptr) throw std::bad_alloc();
    data_ = grown;
    capacity_ = capacity;
  }

  void recycle(size_t itemSize) {
    constexpr size_t kBytesKept = size_t{1} << 18;
    size_ = 0;
    if (capacity_ * itemSize <= kBytesKept) return;
    std::free(std::exchange(data_, nullptr));
    capacity_ = 0;
  }

  // An empty block takes the memory that was given back last.
  [[gnu::noinline]] void borrow(size_t itemSize) {
    if (idle == 0) return;
    data_ = pool[--idle].data;
    capacity_ = pool[idle].bytes / itemSize;
  }
  [[gnu::noinline]] void giveBack(size_t itemSize) {
    recycle(itemSize);
    if (idle < pool.size()) pool[idle++] = {std::exchange(data_, nullptr), capacity_ * itemSize};
  }

  void* data_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;

 private:
  struct Spare {
    void* data;
    size_t bytes;
  };
  // NOLINTNEXTLINE(bugprone-dynamic-static-initializers): the check does not know constinit
  static constinit inline std::array<Spare, 16> pool{};
  static inline size_t idle = 0;
};

// A growable array that kernels write into directly. Unlike std::vector it never fills new room with
// zeros, and it grows by `realloc`, which spares a genome's ids a second copy of themselves.
template <typename T>
  requires std::is_trivially_copyable_v<T>
class Buffer : protected Block {
 public:
  Buffer() = default;
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() = default;

  // Room for `count` more items, which `advance` then makes part of the buffer.
  T* room(size_t count) {
    if (count > capacity_ - size_) [[unlikely]]
      grow(count, sizeof(T));
    return data() + size_;
  }
  void advance(size_t count) { size_ += count; }

  void push(T item) {
    *room(1) = item;
    ++size_;
  }
  void append(std::span<const T> items) {
    if (items.empty()) return;
    std::memcpy(room(items.size()), items.data(), items.size_bytes());
    size_ += items.size();
  }
  // New items are left uninitialised.
  void resize(size_t size) {
    if (size > size_) room(size - size_);
    size_ = size;
  }
  void assign(size_t size, T item) {
    resize(size);
    std::fill_n(data(), size, item);
  }
  void erase(size_t start, size_t end) {
    std::copy(data() + end, data() + size_, data() + start);
    size_ -= end - start;
  }
  void clear() { size_ = 0; }
  // Empties the buffer, and gives its memory back if one large job left it large.
  void recycle() { Block::recycle(sizeof(T)); }

  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] T* data() const { return static_cast<T*>(data_); }
  [[nodiscard]] T* begin() const { return data(); }
  [[nodiscard]] T* end() const { return data() + size_; }
  [[nodiscard]] T& back() const { return data()[size_ - 1]; }
  T& operator[](size_t index) const { return data()[index]; }
  [[nodiscard]] std::span<T> from(size_t start) const { return {data() + start, size_ - start}; }
};

inline std::string_view textOf(const Buffer<char>& bytes) { return {bytes.data(), bytes.size()}; }

// An empty buffer on loan for one scope. Stages keep no working memory of their own, so they stay const,
// an exception leaves nothing half done, and short inputs allocate nothing.
template <typename T>
class Scratch : public Buffer<T> {
 public:
  Scratch() { this->borrow(sizeof(T)); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { this->giveBack(sizeof(T)); }
};

}  // namespace scitok
