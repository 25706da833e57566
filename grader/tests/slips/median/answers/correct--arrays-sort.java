import java.util.Arrays;
import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner scanner = new Scanner(System.in);
        int[] nums = new int[scanner.nextInt()];
        for (int i = 0; i < nums.length; i++) {
            nums[i] = scanner.nextInt();
        }
        Arrays.sort(nums);
        String line = "Sorted:";
        for (int num : nums) {
            line += " " + num;
        }
        System.out.println(line);
        double median = nums[nums.length / 2];
        if (nums.length % 2 == 0) {
            median = (median + nums[nums.length / 2 - 1]) / 2;
        }
        System.out.println("Median: " + String.format("%.1f", median));
    }
}
