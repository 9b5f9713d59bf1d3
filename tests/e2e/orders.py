"""One program in each language, which reads an order and prints "ok" if it survives it.

1 does nothing, 2 crashes, 3 spins for some minutes at most, 4 fills 1 GiB, 5 recurses 200,000
deep, and 6 keeps 100 MiB alive while it makes 1 GiB of garbage. Python keeps half as much,
since PyPy's collector lags far behind, and so do some others. Bash is slow, and does less.
"""

C = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char *volatile kept[1024];
int depth(int n) { volatile int here = n; return n ? depth(n - 1) + (here > 0) : 0; }
void fill(int slot) { free(kept[slot]); kept[slot] = (char *)memset(malloc(1 << 20), 1, 1 << 20); }
int main(void) {
    int order;
    if (scanf("%d", &order) != 1 || order == 2) abort();
    if (order == 3) for (volatile long long i = 0; i < 100000000000; i = i + 1) {}
    if (order == 4) for (int i = 0; i < 1024; i++) fill(i);
    if (order == 5 && depth(200000) != 200000) abort();
    if (order == 6) for (int i = 0; i < 1024; i++) fill(i % 100);
    puts("ok");
}
"""

PYTHON = """
import sys
sys.setrecursionlimit(10**6)
def depth(n): return depth(n - 1) + 1 if n else 0
order, kept = int(input()), [None] * 1024
assert order != 2
if order == 3: sum(i % 7 for i in range(10**10))
if order == 5: depth(200000)
if order in (4, 6):
    for i in range(1024): kept[i if order == 4 else i % 50] = b"x" * (2**20 + i)
print("ok")
"""

JAVA = """
public class Orders {
    static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }
    static volatile long count;
    public static void main(String[] args) {
        int order = new java.util.Scanner(System.in).nextInt();
        byte[][] kept = new byte[1024][];
        if (order == 2) throw new IllegalStateException();
        if (order == 3) while (count < 20000000000L) count++;
        if (order == 4) for (int i = 0; i < 1024; i++) kept[i] = new byte[1 << 20];
        if (order == 5) depth(200000);
        if (order == 6) for (int i = 0; i < 1024; i++) kept[i % 100] = new byte[1 << 20];
        System.out.println("ok");
    }
}
"""

KOTLIN = """
fun depth(n: Int): Int = if (n == 0) 0 else depth(n - 1) + 1
@Volatile var count = 0L
fun main() {
    val order = readLine()!!.trim().toInt()
    val kept = arrayOfNulls<ByteArray>(1024)
    check(order != 2)
    if (order == 3) while (count < 20000000000L) count++
    if (order == 4) for (i in 0 until 1024) kept[i] = ByteArray(1 shl 20)
    if (order == 5) depth(200000)
    if (order == 6) for (i in 0 until 1024) kept[i % 100] = ByteArray(1 shl 20)
    println("ok")
}
"""

RUST = """
fn see<T: Copy>(value: &T) -> T { unsafe { std::ptr::read_volatile(value) } }
fn depth(n: u32) -> u32 { if n == 0 { 0 } else { depth(n - 1) + see(&n).min(1) } }
fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let order: u32 = line.trim().parse().unwrap();
    let mut kept = vec![vec![0u8]; 1024];
    assert!(order != 2);
    if order == 3 { for i in 0..200_000_000_000u64 { see(&i); } }
    if order == 4 { for i in 0..1024 { kept[i] = vec![1; 1 << 20]; } }
    if order == 5 { assert!(depth(200000) == 200000); }
    if order == 6 { for i in 0..1024 { kept[i % 100] = vec![1; 1 << 20]; } }
    see(&kept[0][0]);
    println!("ok");
}
"""

GO = """
package main
import ("bytes"; "fmt")
var kept [1024][]byte
var count int64
func depth(n int) int { if n == 0 { return 0 }; return depth(n-1) + 1 }
func main() {
    var order int
    fmt.Scan(&order)
    if order == 2 { panic("as ordered") }
    if order == 3 { for count < 200000000000 { count++ } }
    if order == 4 { for i := range kept { kept[i] = bytes.Repeat([]byte{1}, 1<<20) } }
    if order == 5 { depth(200000) }
    if order == 6 { for i := range kept { kept[i%100] = bytes.Repeat([]byte{1}, 1<<20) } }
    fmt.Println("ok")
}
"""

JAVASCRIPT = """
const order = Number(require("fs").readFileSync("/dev/stdin", "utf8")), kept = [];
const depth = (n) => (n ? depth(n - 1) + 1 : 0);
if (order === 2) throw new Error("as ordered");
if (order === 3) for (let i = 0; i < 1e11; i++) kept[0] = i;
if (order === 4) for (let i = 0; i < 1024; i++) kept[i] = new Array(1 << 17).fill(1);
if (order === 5) depth(200000);
if (order === 6) for (let i = 0; i < 1024; i++) kept[i % 100] = new Array(1 << 17).fill(1);
console.log("ok");
"""

PASCAL = """
var order, i: longint; count: int64; kept: array[0..1023] of ansistring;
function depth(n: longint): longint;
begin if n = 0 then depth := 0 else depth := depth(n - 1) + 1 end;
begin
  readln(order);
  if order = 2 then runerror(201);
  if order = 3 then while count < 200000000000 do inc(count);
  if order = 4 then for i := 0 to 1023 do kept[i] := stringofchar('x', 1 shl 20);
  if order = 5 then depth(200000);
  if order = 6 then for i := 0 to 1023 do kept[i mod 100] := stringofchar('x', 1 shl 20);
  writeln('ok')
end.
"""

BASH = r"""
depth() { if (($1 > 0)); then depth $(($1 - 1)); fi; }
read -r order
((order != 2)) || exit 1
((order != 3)) || while ((SECONDS < 200)); do :; done
((order != 4)) || { printf -v part '%16777216s' ''; for i in {1..64}; do kept[i]=$part; done; }
((order != 5)) || depth 2000
echo ok
"""

CSHARP = """
using System;
using System.Linq;
using System.Numerics;
class Orders {
    static int Depth(int n) => n == 0 ? 0 : Depth(n - 1) + 1;
    static byte[] Filled() {
        var bytes = new byte[1 << 20];
        for (int i = 0; i < bytes.Length; i += 1024) bytes[i] = 1;
        return bytes;
    }
    static void Main() {
        int order = (int)Console.ReadLine().Split().Select(BigInteger.Parse).First();
        var kept = new byte[1024][];
        if (order == 2) throw new InvalidOperationException();
        if (order == 3) for (int i = 0; i < 1000000000; i++) Depth(99);
        if (order == 4) for (int i = 0; i < 1024; i++) kept[i] = Filled();
        if (order == 5) Depth(200000);
        if (order == 6) for (int i = 0; i < 1024; i++) kept[i % 100] = Filled();
        GC.KeepAlive(kept);
        Console.WriteLine("ok");
    }
}
"""

HASKELL = """
import Control.Monad.State
import Data.Array.IO
import qualified Data.ByteString.Char8 as B
import qualified Data.Map as Map
depth :: Int -> Int
depth n = if n == 0 then 0 else 1 + depth (n - 1)
main = do
  order <- readLn :: IO Int
  kept <- newArray (0, 1023) B.empty :: IO (IOArray Int B.ByteString)
  let fill :: Int -> IO ()
      fill slots = forM_ [0 .. 1023] $ \\i ->
        writeArray kept (i `mod` slots) $! B.replicate (2 ^ 20 + i) 'x'
  when (order == 2) $ print (Map.empty Map.! order :: Int)
  when (order == 3) $ print (length (filter odd [1 .. 10 ^ 11 :: Integer]))
  when (order == 4) $ fill 1024
  when (order == 5) $ depth 200000 `seq` return ()
  when (order == 6) $ fill 100
  readArray kept 0 >>= (`seq` putStrLn (evalState get "ok"))
"""

LUA = """
local function depth(n) return n == 0 and 0 or depth(n - 1) + 1 end
local order, kept, part = io.read("n"), {}, ("x"):rep(1 << 20)
assert(order ~= 2)
if order == 3 then for _ = 1, 5e10 do end end
if order == 4 then for i = 1, 1024 do kept[i] = part .. i end end
if order == 5 then depth(200000) end
if order == 6 then for i = 1, 1024 do kept[i % 50] = part .. i end end
print("ok")
"""

OCAML = """
let rec depth n = if n = 0 then 0 else 1 + depth (n - 1)
let kept = Array.make 1024 Bytes.empty
let fill slots = for i = 0 to 1023 do kept.(i mod slots) <- Bytes.make (1 lsl 20) 'x' done
let () =
  let order = Scanf.scanf " %d" (fun n -> n) in
  assert (order <> 2);
  if order = 3 then for _ = 1 to 1_000_000_000 do ignore (depth 99) done;
  if order = 4 then fill 1024;
  if order = 5 then assert (depth 200000 = 200000);
  if order = 6 then fill 50;
  print_endline (Str.global_replace (Str.regexp "n") "k" "on")
"""

PERL = r"""
use strict;
use List::Util "sum";
sub depth { my $n = shift; $n ? depth($n - 1) + 1 : 0 }
my ($order, @kept) = sum(scalar <STDIN>);
die if $order == 2;
if ($order == 3) { 1 until time - $^T > 200 }
if ($order == 4) { $kept[$_] = "x" x (2**20 + $_) for 0 .. 1023 }
depth(200000) if $order == 5;
if ($order == 6) { $kept[$_ % 100] = "x" x (2**20 + $_) for 0 .. 1023 }
print "ok\n";
"""

PHP = r"""<?php
function depth($n) { return $n ? depth($n - 1) + 1 : 0; }
$order = (int)fgets(STDIN);
echo $a_warning_is_no_output;
if ($order == 2 || !ctype_digit("1")) throw new Exception();
if ($order == 3) for ($i = 0; $i < 5e10; $i++);
if ($order == 4) for ($i = 0; $i < 1024; $i++) $kept[$i] = str_repeat("x", 1000000);
if ($order == 5) depth(200000);
if ($order == 6) for ($i = 0; $i < 1024; $i++) $kept[$i % 150] = str_repeat("x", 1000000);
echo "ok\n";
"""

RUBY = """
require "prime"
def depth(n) = n == 0 ? 0 : depth(n - 1) + 1
order, kept = gets.to_i, []
raise if order == 2
(10**10).times {} if order == 3
1024.times { |i| kept[i] = "x" * 2**20 } if order == 4
depth(200000) if order == 5
1024.times { |i| kept[i % 100] = "x" * 2**20 } if order == 6
puts "ok"
"""

TYPESCRIPT = 'import * as fs from "fs";' + (
    JAVASCRIPT.replace('require("fs")', "fs").replace("(n) =>", "(n: number): number =>")
)

ORDERS = {
    "c": C,
    "cpp": C,
    "python3": PYTHON,
    "pypy3": PYTHON,
    "python2": PYTHON.replace("range(10**10)", "xrange(10**10)"),
    "java": JAVA,
    "kotlin": KOTLIN,
    "rust": RUST,
    "go": GO,
    "javascript": JAVASCRIPT,
    "pascal": PASCAL,
    "bash": BASH,
    "csharp": CSHARP,
    "haskell": HASKELL,
    "lua": LUA,
    "ocaml": OCAML,
    "perl": PERL,
    "php": PHP,
    "ruby": RUBY,
    "typescript": TYPESCRIPT,
}
