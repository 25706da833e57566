/*
   Sample Student 40
   I pledge that I have followed the Honor Code.
   This assignment is entirely my own work.
*/
#include <stdio.h>
#include <stdlib.h>

void display(int len, char b[len][len], int step){
  if(step>0) printf("Board after step %d:\n",step); else printf("Initial board:\n");
  for(int i=0;i<len;i++){
    for(int j=0;j<len;j++) printf("%c ",b[i][j]?'1':'.');
    printf("\n");
  }
  printf("\n");
}

void evolve(int len, char b[len][len]){
  char was[len][len];
  for(int i=0;i<len;i++) for(int j=0;j<len;j++) was[i][j]=b[i][j];
  for(int i=1;i<len-1;i++){
    for(int j=1;j<len-1;j++){
      int live=-was[i][j];
      for(int k=-1;k<2;k++) live+=was[i+k][j-1]+was[i+k][j]+was[i+k][j+1];
      if(live<2||live>3) b[i][j]=0;
      if(live==3) b[i][j]=1;
    }
  }
}

int main(int argc,char*argv[]){
  FILE*in=fopen(argv[1],"r");
  int len;
  fscanf(in,"%d",&len);
  char b[len][len];
  for(int i=0;i<len;i++) for(int j=0;j<len;j++){ fscanf(in," %c",&b[i][j]); b[i][j]=b[i][j]=='1'; }
  display(len,b,0);
  for(int s=1;s<=atoi(argv[2]);s++){ evolve(len,b); display(len,b,s); }
  return 0;
}
