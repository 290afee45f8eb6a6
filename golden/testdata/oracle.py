"""Answers from the installed NumPy, JAX and Numba.

A line of input is GENERATOR SEED STREAM OFFSET N, and then pairs of an action
and a number: a draw and a count, or one of the few others below. Each action
gets a line of output, the bit patterns of its results. Numbers are in hex.
"""

import sys
from collections.abc import Callable, Iterable

import jax
import jax.extend
import jax.numpy as jnp
import numpy as np
from numba.cuda import random as numba_random

Action = Callable[[str, int], Iterable[int]]

jax.config.update("jax_enable_x64", True)
JAX_TYPES = {"u32": "uint32", "u64": "uint64", "f16": "float16", "bf16": "bfloat16", "f32": "float32", "f64": "float64"}


def bits(values: np.ndarray | jax.Array) -> list[int]:
    array = np.asarray(values).ravel()
    return array.view(f"u{array.itemsize}").tolist()


def numpy_actions(name: str, seed: int, stream: int, offset: int, _: int) -> Action:
    is_philox = "philox" in name
    source = (np.random.Philox if is_philox else np.random.PCG64)(seed).jumped(stream)
    # Philox advances by blocks of four words.
    source.advance(offset // 4 if is_philox else offset)
    source.random_raw(offset % 4 if is_philox else 0)
    rng = np.random.Generator(source)

    def act(action: str, count: int) -> list[int]:
        match action:
            case "u32":
                return bits(rng.integers(2**32, size=count, dtype=np.uint32))
            case "u64":
                return bits(rng.integers(2**64, size=count, dtype=np.uint64))
            case "f32":
                return bits(rng.random(count, dtype=np.float32))
            case "f64":
                return bits(rng.random(count))
            case "normal_f64":
                return bits(rng.standard_normal(count))
            case "skip":
                source.advance(count)
                return []
        raise ValueError(action)

    return act


def jax_array(key: jax.Array, draw: str, n: int) -> jax.Array:
    if draw.startswith("normal_"):
        return jax.random.normal(key, (n,), JAX_TYPES[draw.removeprefix("normal_")])
    return (jax.random.bits if draw.startswith("u") else jax.random.uniform)(key, (n,), JAX_TYPES[draw])


# A generator whose words are its key's, which takes JAX's conversions to any edge.
GIVEN_WORD = jax.extend.random.define_prng_impl(
    key_shape=(2,),
    seed=lambda seed: jnp.zeros(2, jnp.uint32),
    split=lambda key, shape: jnp.broadcast_to(key, (*shape, 2)),
    fold_in=lambda key, data: key,
    random_bits=lambda key, width, shape: jnp.full(shape, key[0].astype(jnp.uint64) << 32 | key[1]).astype(f"uint{width}"),
)


def jax_actions(name: str, seed: int, stream: int, offset: int, n: int) -> Action:
    jax.config.update("jax_threefry_partitionable", "legacy" not in name)
    root = jax.random.key(np.uint64(seed))
    key = jax.random.fold_in(root, np.uint32(stream)) if stream else root

    def act(action: str, number: int) -> list[int]:
        match action:
            case "key":
                return bits(jax.random.key_data(root))
            case "fold_in":
                return bits(jax.random.key_data(jax.random.fold_in(root, np.uint32(number))))
            case "split":
                return bits(np.asarray(jax.random.key_data(jax.random.split(root, n)))[number])
        if action.endswith("_from"):
            word = jax.random.wrap_key_data(np.array(divmod(number, 2**32), np.uint32), impl=GIVEN_WORD)
            return bits(jax_array(word, action.removesuffix("_from"), 1))
        return bits(jax_array(key, action, n))[offset : offset + number]

    return act


def numba_actions(_name: str, seed: int, stream: int, offset: int, _: int) -> Action:
    states = np.empty(1, numba_random.xoroshiro128p_dtype)
    numba_random.init_xoroshiro128p_states_cpu(states, np.uint64(seed), np.uint64(stream))
    for _ in range(offset):
        numba_random.xoroshiro128p_next(states, 0)
    draws = {
        "u64": (numba_random.xoroshiro128p_next, np.uint64),
        "f32": (numba_random.xoroshiro128p_uniform_float32, np.float32),
        "f64": (numba_random.xoroshiro128p_uniform_float64, np.float64),
        "normal_f32": (numba_random.xoroshiro128p_normal_float32, np.float32),
        "normal_f64": (numba_random.xoroshiro128p_normal_float64, np.float64),
    }

    def act(action: str, count: int) -> list[int]:
        draw, dtype = draws[action]
        return bits(np.array([draw(states, 0) for _ in range(count)], dtype))

    return act


def main() -> None:
    libraries = {"numpy": numpy_actions, "jax": jax_actions, "jax-legacy": jax_actions, "numba": numba_actions}
    for line in sys.stdin:
        name, *fields = line.split()
        act = libraries[name.split("/")[0]](name, *(int(field, 16) for field in fields[:4]))
        for action, number in zip(fields[4::2], fields[5::2], strict=True):
            print(*(f"{result:x}" for result in act(action, int(number, 16))))


if __name__ == "__main__":
    main()
