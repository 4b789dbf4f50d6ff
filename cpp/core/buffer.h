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

// Reallocates a block of `size` items for at least `count` more, and sets its new capacity.
[[gnu::noinline]] inline void* growBlock(void* block, size_t itemSize, size_t size, size_t count,
                                         size_t& capacity) {
  const size_t most = PTRDIFF_MAX / itemSize;
  if (count > most - size) throw std::bad_alloc();
  const size_t wanted = std::max(size + count, std::min(most, capacity + (capacity / 2) + 16));
  void* grown = std::realloc(block, wanted * itemSize);
  if (grown == nullptr) throw std::bad_alloc();
  capacity = wanted;
  return grown;
}

// A growable array that kernels write into directly. Unlike std::vector it never fills new room with
// zeros, and it grows by `realloc`, which spares a genome's ids a second copy of themselves.
template <typename T>
  requires std::is_trivially_copyable_v<T>
class Buffer {
 public:
  Buffer() = default;
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() { std::free(data_); }

  // Room for `count` more items, which `advance` then makes part of the buffer.
  T* room(size_t count) {
    if (count > capacity_ - size_) [[unlikely]]
      grow(count);
    return data_ + size_;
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
    std::fill_n(data_, size, item);
  }
  void erase(size_t start, size_t end) {
    std::copy(data_ + end, data_ + size_, data_ + start);
    size_ -= end - start;
  }
  void clear() { size_ = 0; }
  // Empties the buffer, and gives its memory back if one large job left it large.
  void recycle() {
    constexpr size_t kBytesKept = size_t{1} << 18;
    size_ = 0;
    if (capacity_ * sizeof(T) > kBytesKept) Buffer().swap(*this);
  }

  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] T* begin() const { return data_; }
  [[nodiscard]] T* end() const { return data_ + size_; }
  [[nodiscard]] T& back() const { return data_[size_ - 1]; }
  T& operator[](size_t index) const { return data_[index]; }
  [[nodiscard]] std::span<T> from(size_t start) const { return {data_ + start, size_ - start}; }

 private:
  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  [[gnu::noinline]] void grow(size_t count) {
    data_ = static_cast<T*>(growBlock(data_, sizeof(T), size_, count, capacity_));
  }

  T* data_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

inline std::string_view textOf(const Buffer<char>& bytes) { return {bytes.data(), bytes.size()}; }

// An empty buffer on loan for one scope. Stages keep no working memory of their own, so they stay const,
// an exception leaves nothing half done, and short inputs allocate nothing.
template <typename T>
class Scratch : public Buffer<T> {
 public:
  [[gnu::noinline]] Scratch() : Buffer<T>(idle > 0 ? std::move(pool[--idle]) : Buffer<T>()) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  [[gnu::noinline]] ~Scratch() {
    this->recycle();
    if (idle < pool.size()) pool[idle++] = std::move(*this);
  }

 private:
  // NOLINTNEXTLINE(bugprone-dynamic-static-initializers): the check does not know constinit
  static constinit inline std::array<Buffer<T>, 8> pool{};
  static inline size_t idle = 0;
};

}  // namespace scitok
