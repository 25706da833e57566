amount = int(input())
nums = []
for part in input().split():
    nums.append(int(part))

in_order = sorted(nums)
print("Sorted: " + " ".join(str(x) for x in in_order))

middle = amount // 2
if amount % 2 == 0:
    result = (nums[middle - 1] + nums[middle]) / 2
else:
    result = float(nums[middle])
print("Median: " + str(result))
